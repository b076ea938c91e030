import { Button, ConfigProvider } from 'antd'
import type { ReactElement, ReactNode } from 'react'
import type { JsonSchema } from '@/api/jsonSchema'
import type { Problem } from '@/api/schema'
import { useSay, useTexts, type Text } from '@/i18n'
import { Action } from '@/ui/Action'
import { Field } from '@/ui/Field'
import { useFieldWords } from '@/ui/fieldWords'
import { common } from '@/ui/texts'
import { MapInput, ValueInput } from './inputs'
import { fieldPath, isObject, isWithin, itemPath, withKey, type Spec } from './schema'
import { texts } from './texts'

/** What is known of one field besides its schema and its value. */
export interface FieldNote {
  /** In place of the usual hint. */
  hint?: string
  /** What the field stands for while it is empty, in place of its default. */
  placeholder?: string
  suggestions?: string[]
  /** The field is decided elsewhere, so it shows this value and takes no edit. */
  locked?: { value: unknown }
}

export type NoteFor = (path: string, schema: JsonSchema, value: unknown) => FieldNote | undefined

export interface FieldInput {
  name: string
  schema: JsonSchema
  value: unknown
  onChange: (value: unknown) => void
  /** The object that holds the field. */
  siblings: Spec | undefined
  note?: FieldNote
}

interface Context {
  /** Gives a field an input of its own, such as a picker. */
  inputFor?: (field: FieldInput) => ReactElement<{ id?: string }> | undefined
  /** Labels by field name. A field without one is shown under its own name. */
  labels?: Record<string, Text>
  /** Hints by field name. */
  hints?: Record<string, Text>
  noteFor?: NoteFor
  problems?: Problem[]
  /** The paths of the secrets that are stored. */
  secrets?: string[]
  /** The target exists, so create-only fields are marked. */
  created?: boolean
}

interface SchemaFieldsProps extends Context {
  schema: JsonSchema
  value: Spec | undefined
  onChange: (value: Spec) => void
  /** The fields to show, in order; all by default. The others keep their values. */
  only?: string[]
  /** Where the value is in the whole spec. */
  path?: string
}

/** Inputs for an object's fields, with the limits that the server declares. What is not touched stays unset. */
export function SchemaFields({ schema, value, onChange, only, path = '', ...context }: SchemaFieldsProps) {
  return (only ?? schema['x-order'] ?? []).map((name) => (
    <SchemaField
      key={name}
      name={name}
      path={fieldPath(path, name)}
      schema={schema.properties?.[name] ?? {}}
      required={schema.required?.includes(name)}
      value={value?.[name]}
      onChange={(inner) => onChange(withKey(value, name, inner))}
      siblings={value}
      context={context}
    />
  ))
}

interface SchemaFieldProps extends FieldInput {
  path: string
  required?: boolean
  context: Context
}

const unlessEmpty = (value: object) => (Object.keys(value).length > 0 ? value : undefined)

/** The server translates the descriptions that are meant for forms. */
function descriptionOf({ description, 'x-description-zh': chinese }: JsonSchema): Text | undefined {
  return description && chinese ? [description, chinese] : undefined
}

function SchemaField(props: SchemaFieldProps) {
  const note = props.context.noteFor?.(props.path, props.schema, props.value)
  if (!note?.locked) return <NotedField {...props} note={note} />
  return (
    <ConfigProvider componentDisabled>
      <NotedField {...props} note={note} value={note.locked.value} />
    </ConfigProvider>
  )
}

function NotedField(props: SchemaFieldProps) {
  const { name, path, schema, required, value, onChange, note, context } = props
  const t = useTexts(texts)
  const say = useSay()
  const label = say(context.labels?.[name] ?? [name, name])
  const { worded } = useFieldWords(context.labels)
  const nested = schema.properties ?? schema.items?.properties
  const error = context.problems
    ?.filter(
      (problem) => problem.severity === 'error' && (nested ? problem.path === path : isWithin(problem.path, path)),
    )
    .map((problem) => worded(problem).message)
    .join(' ')
  const advice = context.hints?.[name] ?? descriptionOf(schema)
  const hint = [
    note?.hint ?? (advice && say(advice)),
    !note?.locked &&
      schema.minimum !== undefined &&
      schema.maximum !== undefined &&
      t.range(String(schema.minimum), String(schema.maximum)),
    context.created && schema['x-create-only'] && t.createOnly,
  ]
    .filter(Boolean)
    .join(' ')

  const group = (children: ReactNode) => (
    <fieldset className="fields">
      <legend>{label}</legend>
      {hint && (
        <p className="quiet" style={{ marginTop: 0 }}>
          {hint}
        </p>
      )}
      {error && <p style={{ color: 'var(--danger)' }}>{error}</p>}
      {children}
    </fieldset>
  )
  if (schema.properties) {
    const object = isObject(value) ? value : undefined
    return group(
      <SchemaFields
        {...context}
        schema={schema}
        path={path}
        value={object}
        onChange={(inner) => onChange(unlessEmpty(inner))}
      />,
    )
  }
  if (schema.items?.properties) return group(<ObjectList {...props} label={label} itemSchema={schema.items} />)
  if (schema.additionalProperties) {
    return group(<MapInput value={value as Record<string, string> | undefined} onChange={onChange} />)
  }
  return (
    <Field label={label} hint={hint} error={error} required={required}>
      {context.inputFor?.(props) ?? (
        <ValueInput
          {...{ schema, value, onChange }}
          placeholder={note?.placeholder}
          stored={context.secrets?.includes(path)}
        />
      )}
    </Field>
  )
}

function ObjectList({
  label,
  path,
  schema,
  itemSchema,
  value,
  onChange,
  note,
  context,
}: SchemaFieldProps & { label: string; itemSchema: JsonSchema }) {
  const t = useTexts(texts)
  const c = useTexts(common)
  const items = (value ?? []) as Spec[]
  return (
    <>
      {items.map((item, index) => (
        <fieldset key={index} className="fields">
          <legend>
            {label} {index + 1}{' '}
            <Button type="link" size="small" onClick={() => onChange(unlessEmpty(items.toSpliced(index, 1)))}>
              {c.remove}
            </Button>
          </legend>
          <SchemaFields
            {...context}
            schema={itemSchema}
            path={itemPath(path, String(item[schema['x-key'] ?? ''] ?? index))}
            value={item}
            onChange={(changed) => onChange(items.with(index, changed))}
          />
        </fieldset>
      ))}
      <p style={{ marginTop: 0 }}>
        <Action
          disabledBecause={note?.locked ? note.hint : items.length >= (schema.maxItems ?? Infinity) && t.full}
          onClick={() => onChange([...items, {}])}
        >
          {c.add}
        </Action>
      </p>
    </>
  )
}
