import { Button, Table, type TableProps } from 'antd'
import { Fragment, useState } from 'react'
import { stringify } from 'yaml'
import type { Change } from '@/api/schema'
import { useTexts, wordFor } from '@/i18n'
import { useFieldWords } from '@/ui/fieldWords'
import { Pill, type Tone } from '@/ui/Pill'
import { common } from '@/ui/texts'
import { useValueLines } from '@/ui/valueLines'
import { effects, texts } from './texts'

const linesOfValue = 6
const linesOfWholeSpec = 30
const tones: Record<string, Tone> = { create: 'success', update: 'info', replace: 'danger', delete: 'danger' }

/** The value of the field at a path, in the words of its form. */
export function Value({ path, value }: { path: string; value: unknown }) {
  const linesOf = useValueLines()
  if (value === undefined || value === null) return <span className="quiet">–</span>
  return <Lines lines={linesOf(path, value)} linesAtFirst={linesOfValue} />
}

/** A long text is cut short until asked for. */
function Lines({ lines, linesAtFirst }: { lines: string[]; linesAtFirst: number }) {
  const t = useTexts(texts)
  const [whole, setWhole] = useState(false)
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
                  <Lines
                    lines={stringify(change.to ?? change.from)
                      .trimEnd()
                      .split('\n')}
                    linesAtFirst={linesOfWholeSpec}
                  />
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
        { title: t.from, render: (_, { path, from }) => <Value path={path} value={from} /> },
        { title: t.to, render: (_, { path, to }) => <Value path={path} value={to} /> },
      ]}
    />
  )
}
