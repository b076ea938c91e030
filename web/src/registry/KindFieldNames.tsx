import { useMemo, type ReactNode } from 'react'
import { useKindInfo } from '@/api/queries'
import { FieldNamesContext } from '@/ui/fieldWords'
import { kindView } from './index'

/** Has the problems and changes within it name a kind's fields as its form does. */
export function KindFieldNames({ kind, children }: { kind: string; children: ReactNode }) {
  const schema = useKindInfo(kind)?.schema
  const names = useMemo(() => ({ labels: kindView(kind)?.fieldLabels, schema: schema ?? {} }), [kind, schema])
  return <FieldNamesContext value={names}>{children}</FieldNamesContext>
}
