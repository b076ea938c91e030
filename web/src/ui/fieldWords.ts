import { createContext, use, useMemo } from 'react'
import { ApiError } from '@/api/errors'
import type { JsonSchema } from '@/api/jsonSchema'
import type { Problem } from '@/api/schema'
import { useSay, useTexts, type Text } from '@/i18n'
import { texts } from './texts'

/** What a form calls its fields. */
export interface FieldNames {
  /** By a field's name. `queues.labels` is for labels within queues alone, and `queues[]` is for one item of queues. */
  labels?: Record<string, Text>
  /** What it calls a field's choices, by the same names. Those under `*` are for any field with an enum in the schema. */
  values?: Record<string, Record<string, Text> | ((value: string) => string)>
  /** What an empty list stands for, by the same names, where that is not nothing. */
  whenEmpty?: Record<string, Text>
  /** With the schema, a field is named together with those that hold it. Without, its own label stands alone. */
  schema?: JsonSchema
}

/** The names for the paths in the problems and changes beneath it. Where there are none, paths are shown as they are. */
export const FieldNamesContext = createContext<FieldNames>({})

type Message = Pick<Problem, 'message' | 'args'>

/** The arguments of a message that hold paths. The others may hold a user's own text. */
const pathArguments = ['path', 'paths', 'other', 'field']

/** A name such as MaxCount, which some messages spell out. */
const spelledName = /\b(?:[A-Z][a-z]+){2,}\b/g

/** Chinese sets a path apart with spaces, which a label in quotes does not need. */
const spaceBesideQuote = /(?<=\p{sc=Han}) (?=“)|(?<=”) (?=\p{sc=Han})/gu

export const stepsOf = (path: string) =>
  [...path.matchAll(/([^.[\]]+)(?:\[((?:\\.|[^\\\]])*)\])?/g)].map(([, name = '', item]) => ({
    name,
    item: item?.replaceAll(/\\(.)/g, '$1'),
  }))

const escaped = (text: string) => text.replaceAll(/[^\w\s]/g, '\\$&')

/** Names fields as a form does, where the server names them by their paths, as in urls[0]. */
export function fieldWords(
  { labels = {}, schema }: FieldNames,
  say: (text: Text) => string,
  fieldItem: (label: string, position: number) => string,
) {
  const labelOf = (name: string) => Object.hasOwn(labels, name) && say(labels[name] as Text)

  /** As in "Queues gpu › Node hardware 1 › Image". Undefined unless every field on the way has a label. */
  function nameOf(path: string) {
    const words = []
    let field = schema
    let holder = ''
    for (const { name, item } of stepsOf(path)) {
      const names = [`${holder}.${name}`, name].flatMap((key) => (item === undefined ? [key] : [`${key}[]`, key]))
      const label = names.map(labelOf).find(Boolean)
      holder = name
      if (!label) return undefined
      field = field?.properties?.[name]
      const isPosition = /^\d+$/.test(item ?? '') && !field?.['x-key'] && !field?.additionalProperties
      words.push(item === undefined ? label : `${label} ${isPosition ? Number(item) + 1 : item}`)
      field = field?.items ?? field
    }
    return words.join(' › ') || undefined
  }

  function inSentence(path: string) {
    const last = stepsOf(path).at(-1)
    const label = last && labelOf(last.name)
    if (label && !schema && /^\d+$/.test(last.item ?? '')) return fieldItem(label, Number(last.item) + 1)
    const name = schema || last?.item ? nameOf(path) : label
    return name ? `“${name}”` : path
  }

  function worded<M extends Message>(text: M): M {
    const args = Object.entries(text.args ?? {})
    const others = args.filter(([name]) => !pathArguments.includes(name))
    const paths = args.filter(([name]) => pathArguments.includes(name)).flatMap(([, value]) => value.split(', '))
    const spelled = text.message.match(spelledName)?.filter((name) => !others.some(([, value]) => value.includes(name)))
    // The longest comes first, since one path can be part of another.
    const named = [...paths, ...(spelled ?? [])].filter(Boolean).toSorted((a, b) => b.length - a.length)
    if (!named.some((path) => inSentence(path) !== path)) return text
    const message = text.message.replaceAll(
      new RegExp(`(?<!\\w)(?:${named.map(escaped).join('|')})(?!\\w)`, 'g'),
      inSentence,
    )
    return { ...text, args: Object.fromEntries(others), message: message.replaceAll(spaceBesideQuote, '') }
  }

  /** For the catch of a save, whose refusal is then shown. */
  function rethrow(error: unknown): never {
    if (error instanceof ApiError) error.problems = error.problems.map(worded)
    throw error
  }
  return { nameOf, worded, rethrow }
}

/** Words fields with a form's own labels, or else with those of the page around. */
export function useFieldWords(labels?: Record<string, Text>) {
  const around = use(FieldNamesContext)
  const say = useSay()
  const { fieldItem } = useTexts(texts)
  return useMemo(() => fieldWords(labels ? { labels } : around, say, fieldItem), [labels, around, say, fieldItem])
}
