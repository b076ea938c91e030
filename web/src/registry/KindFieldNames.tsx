import { useMemo, type ReactNode } from 'react'
import { useKindInfo } from '@/api/queries'
import { FieldNamesContext } from '@/ui/fieldWords'
import { kindView } from './index'

/** Has the problems and changes within it name a kind's fields and values as its form does. */
export function KindFieldNames({ kind, children }: { kind: string; children: ReactNode }) {
  const schema = useKindInfo(kind)?.schema
  const names = useMemo(() => {
    const view = kindView(kind)
    return { labels: view?.fieldLabels, values: view?.valueLabels, schema: schema ?? {} }
  }, [kind, schema])
  return <FieldNamesContext value={names}>{children}</FieldNamesContext>
}
