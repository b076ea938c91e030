import { Button } from 'antd'
import { useState } from 'react'
import type { Change } from '@/api/schema'
import { useTexts } from '@/i18n'
import { useFieldWords } from '@/ui/fieldWords'
import { common } from '@/ui/texts'
import { FieldPath, FieldTable, Value } from './Changes'
import { texts } from './texts'

const rowsPerPage = 5
const mostListed = 10

/** What is on the target and not in the spec. */
export function LeftAlone({ items }: { items: Change[] }) {
  const t = useTexts(texts)
  const c = useTexts(common)
  if (items.length === 0) return null
  return (
    <section className="stack tight">
      <h3>{t.leftAlone(items.length)}</h3>
      <span className="quiet">{t.leftAloneHint}</span>
      <FieldTable<Change>
        dataSource={items}
        pageSize={rowsPerPage}
        columns={[
          { title: c.field, width: '55%', render: (_, { path }) => <FieldPath path={path} /> },
          { title: t.onTarget, render: (_, { path, from }) => <Value path={path} value={from} /> },
        ]}
      />
    </section>
  )
}

/** The fields that cannot be read back. A long list is cut short until asked for. */
export function Unverifiable({ paths }: { paths: string[] }) {
  const t = useTexts(texts)
  const [whole, setWhole] = useState(false)
  const { nameOf } = useFieldWords()
  if (paths.length === 0) return null
  const listed = whole ? paths : paths.slice(0, mostListed)
  return (
    <div className="quiet">
      {t.unverifiable} {listed.map((path) => nameOf(path) ?? path).join(', ')}
      {listed.length < paths.length && (
        <Button type="link" size="small" onClick={() => setWhole(true)}>
          {t.more(paths.length - listed.length)}
        </Button>
      )}
    </div>
  )
}
