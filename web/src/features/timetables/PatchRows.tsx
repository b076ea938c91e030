import { AutoComplete, Button, Input } from 'antd'
import { useMemo } from 'react'
import { useKindInfo } from '@/api/queries'
import { useTexts } from '@/i18n'
import type { ResourceProps } from '@/registry/feature'
import { useFieldWords } from '@/ui/fieldWords'
import { common } from '@/ui/texts'
import { emptyRow, schedulableValues, type Row } from './patch'
import { texts } from './texts'

export function PatchRows({
  resource,
  rows,
  onChange,
}: ResourceProps & { rows: Row[]; onChange: (rows: Row[]) => void }) {
  const t = useTexts(texts)
  const c = useTexts(common)
  const kind = useKindInfo(resource.kind)
  const limits = useMemo(() => new Map(kind && schedulableValues(kind, resource.spec)), [kind, resource.spec])
  const { nameOf } = useFieldWords()
  const paths = useMemo(() => new Map([...limits.keys()].map((path) => [nameOf(path) ?? path, path])), [limits, nameOf])
  const options = useMemo(() => [...paths.keys()].map((value) => ({ value })), [paths])
  // A path can be typed too, for a value that the draft does not have yet.
  const shown = (path: string) => (limits.has(path) && nameOf(path)) || path
  return (
    <>
      {rows.map((row, index) => {
        const set = (changed: Row) => onChange(rows.with(index, changed))
        return (
          <div key={index} className="row">
            <AutoComplete
              className="grow"
              aria-label={`${c.field} ${index + 1}`}
              placeholder={c.field}
              showSearch={{ filterOption: true }}
              options={options}
              value={shown(row.path)}
              onChange={(name) => set({ path: paths.get(name) ?? name, text: row.text })}
            />
            <Input
              style={{ width: 140 }}
              aria-label={`${t.value} ${index + 1}`}
              placeholder={String(limits.get(row.path) ?? t.value)}
              value={row.text}
              onChange={(event) => set({ path: row.path, text: event.target.value })}
            />
            {rows.length > 1 && <Button onClick={() => onChange(rows.toSpliced(index, 1))}>{c.remove}</Button>}
          </div>
        )
      })}
      <Button style={{ alignSelf: 'start' }} onClick={() => onChange([...rows, emptyRow])}>
        {t.addValue}
      </Button>
    </>
  )
}
