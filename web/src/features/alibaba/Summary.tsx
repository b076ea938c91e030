import type { ReactNode } from 'react'
import type { JsonSchema } from '@/api/jsonSchema'
import { useKindInfo } from '@/api/queries'
import { childSchema, fieldPath, inSchemaOrder, itemPath, type Spec } from '@/editing/schema'
import type { NoteFor } from '@/editing/SchemaFields'
import { texts as editingTexts } from '@/editing/texts'
import { useSay, useTexts, wordFor } from '@/i18n'
import { Panel } from '@/ui/Page'
import './cloud.css'
import { labels } from './fieldTexts'
import type { Layout } from './layout'
import { useValueWords } from './useValueWords'

/** The few facts that head a page. */
export function Figures({ facts }: { facts: [label: string, value: ReactNode][] }) {
  return (
    <dl className="facts figures">
      {facts.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value ?? '–'}</dd>
        </div>
      ))}
    </dl>
  )
}

const groupPath = (path: string, field: JsonSchema, group: Spec, index: number) =>
  field.items ? itemPath(path, String(group[field['x-key'] ?? ''] ?? index)) : path

interface FactsProps {
  schema: JsonSchema
  spec: Spec
  only?: string[]
  path?: string
  noteFor?: NoteFor
}

function Facts({ schema, spec, only, path = '', noteFor }: FactsProps) {
  const names = useTexts(labels)
  const inWords = useValueWords()
  const { secret } = useTexts(editingTexts)
  const rows = (only ?? Object.keys(inSchemaOrder(schema, spec) as Spec))
    .filter((name) => spec[name] !== undefined)
    .map((name) => {
      const field = childSchema(schema, name)
      const inner = field.items ?? field
      const locked = noteFor?.(fieldPath(path, name), field, spec[name])?.locked
      const value = locked ? (locked.value ?? []) : spec[name]
      return { name, field, inner, value, groups: inner.properties ? ([value].flat() as Spec[]) : [] }
    })
    .toSorted((a, b) => Math.sign(a.groups.length) - Math.sign(b.groups.length))
  return (
    <dl className="facts">
      {rows.map(({ name, field, inner, value, groups }) => (
        <div key={name} className={groups.length > 0 ? 'nested' : undefined}>
          <dt className={only?.length === 1 ? 'unseen' : undefined}>{wordFor(names, name)}</dt>
          {groups.length === 0 && <dd>{field.writeOnly ? secret : inWords(value, !field.enum)}</dd>}
          {groups.map((group, index) => (
            <dd key={index}>
              <Facts
                schema={inner}
                spec={group}
                path={groupPath(fieldPath(path, name), field, group, index)}
                noteFor={noteFor}
              />
            </dd>
          ))}
        </div>
      ))}
    </dl>
  )
}

/** What a spec sets, in the form's sections and words. */
export function Summary({
  kind,
  layout,
  spec,
  noteFor,
}: {
  kind: string
  layout: Layout
  spec: Spec
  noteFor?: NoteFor
}) {
  const say = useSay()
  const schema = useKindInfo(kind)?.schema ?? {}
  return layout.sections
    .filter(({ fields }) => fields.some((name) => name in spec))
    .map(({ key, title, fields }) => (
      <Panel key={key} title={say(title)}>
        <Facts schema={schema} spec={spec} only={fields} noteFor={noteFor} />
      </Panel>
    ))
}
