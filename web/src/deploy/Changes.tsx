import { Button, Table, type TableProps } from 'antd'
import { Fragment, useState } from 'react'
import { stringify } from 'yaml'
import type { Change } from '@/api/schema'
import { useTexts, wordFor } from '@/i18n'
import { useFieldWords } from '@/ui/fieldWords'
import { Pill, type Tone } from '@/ui/Pill'
import { common } from '@/ui/texts'
import { effects, texts } from './texts'

const linesOfWholeSpec = 30
const tones: Record<string, Tone> = { create: 'success', update: 'info', replace: 'danger', delete: 'danger' }

/** A value from a spec. A long one is cut short until asked for. */
export function Value({ value, linesAtFirst = 6 }: { value: unknown; linesAtFirst?: number }) {
  const t = useTexts(texts)
  const [whole, setWhole] = useState(false)
  if (value === undefined || value === null) return <span className="quiet">–</span>
  const bare = typeof value === 'string' && value !== '' && value === value.trim()
  const lines = (bare ? value : stringify(value).trimEnd()).split('\n')
  return (
    <>
      <pre>{(whole ? lines : lines.slice(0, linesAtFirst)).join('\n')}</pre>
      {!whole && lines.length > linesAtFirst && (
        <Button type="link" size="small" style={{ padding: 0 }} onClick={() => setWhole(true)}>
          {t.showAll}
        </Button>
      )}
    </>
  )
}

/** A field by its label, or if it has none, by its path, which wraps between its parts. */
export function FieldPath({ path }: { path: string }) {
  const name = useFieldWords().nameOf(path)
  if (name) return <span title={path}>{name}</span>
  return (
    <code>
      {path.split(/(?=\[)|(?<=\])/).map((part, index) => (
        <Fragment key={index}>
          {part}
          <wbr />
        </Fragment>
      ))}
    </code>
  )
}

/** A table with a row for each of a spec's fields. */
export function FieldTable<Row extends { path: string }>({
  pageSize = 20,
  ...table
}: TableProps<Row> & { pageSize?: number }) {
  return (
    <Table<Row>
      size="small"
      tableLayout="fixed"
      rowKey="path"
      pagination={{ pageSize, hideOnSinglePage: true, showSizeChanger: false }}
      onRow={() => ({ style: { verticalAlign: 'top' } })}
      {...table}
    />
  )
}

function Effect({ effect }: Change) {
  return <Pill tone={tones[effect]}>{wordFor(useTexts(effects), effect)}</Pill>
}

/** A change without a path is to a whole spec, which needs more room than a cell has. */
export function Changes({ changes }: { changes: Change[] }) {
  const t = useTexts(texts)
  const fields = changes.filter(({ path }) => path)
  return (
    <>
      {changes
        .filter(({ path }) => !path)
        .map((change) => (
          <section key={change.effect} className="stack tight" aria-label={t.whole}>
            <span>
              <Effect {...change} /> {t.whole}
            </span>
            {Boolean(change.to ?? change.from) && (
              <div className="code-block">
                <div className="grow">
                  <Value value={change.to ?? change.from} linesAtFirst={linesOfWholeSpec} />
                </div>
              </div>
            )}
          </section>
        ))}
      {fields.length > 0 && <FieldChanges changes={fields} />}
    </>
  )
}

function FieldChanges({ changes }: { changes: Change[] }) {
  const t = useTexts(texts)
  const c = useTexts(common)
  return (
    <FieldTable<Change>
      rowKey={({ effect, path }) => `${effect} ${path}`}
      dataSource={changes}
      columns={[
        {
          title: t.effect,
          width: 88,
          render: (_, change) => <Effect {...change} />,
        },
        { title: c.field, width: '36%', render: (_, { path }) => <FieldPath path={path} /> },
        { title: t.from, render: (_, { from }) => <Value value={from} /> },
        { title: t.to, render: (_, { to }) => <Value value={to} /> },
      ]}
    />
  )
}
