import { use, useMemo } from 'react'
import type { JsonSchema } from '@/api/jsonSchema'
import { useSay, type Text } from '@/i18n'
import { FieldNamesContext, stepsOf, type FieldNames } from './fieldWords'
import { common, texts } from './texts'

/** Where a value is: the field that has it, and the field that holds that one. */
interface Place {
  name: string
  holder: string
  schema?: JsonSchema
}

const fieldOf = ({ name: holder, schema }: Place, name: string): Place => ({
  name,
  holder,
  schema: schema?.properties?.[name],
})

const itemOf = ({ schema, ...field }: Place): Place => ({
  ...field,
  schema: schema?.items ?? (schema?.additionalProperties || undefined),
})

const own = <T>(table: Record<string, T>, key: string) => (Object.hasOwn(table, key) ? table[key] : undefined)

const entryFor = <T>(table: Record<string, T>, { name, holder }: Place) =>
  own(table, `${holder}.${name}`) ?? own(table, name)

const indented = (lines: string[]) => lines.map((line) => `  ${line}`)

/** Returns a function that writes the value at a path as lines, with the labels and choices of its form. */
export function valueLines(
  { labels = {}, values = {}, whenEmpty = {}, schema: root }: FieldNames,
  say: (text: Text) => string,
) {
  function textAt(place: Place, text: string) {
    const choices = entryFor(values, place) ?? (place.schema?.enum && values['*']) ?? {}
    if (typeof choices === 'function') return choices(text)
    const choice = own(choices, text)
    if (choice) return say(choice)
    // Without quotes, nobody could see an empty text or a space at its end.
    return text.includes('\n') || (text !== '' && text === text.trim()) ? text : JSON.stringify(text)
  }

  function listLines(place: Place, items: unknown[]) {
    return items.flatMap((item) => {
      const [first = '', ...rest] = linesAt(itemOf(place), item)
      return typeof item === 'object' ? [`- ${first}`, ...indented(rest)] : [first, ...rest]
    })
  }

  function objectLines(place: Place, object: Record<string, unknown>) {
    const order = place.schema?.['x-order'] ?? []
    const keys = [...new Set([...order, ...Object.keys(object)])].filter((key) => object[key] !== undefined)
    // The keys of a map are a person's own text.
    const isMap = Boolean(place.schema?.additionalProperties)
    return keys.flatMap((key) => {
      const inner = isMap ? itemOf(place) : fieldOf(place, key)
      const label = say((!isMap && entryFor(labels, inner)) || [key, key])
      const value = object[key]
      const lines = linesAt(inner, value)
      const isPlain = [value].flat().every((item) => typeof item !== 'object')
      return lines.length === 1 && isPlain ? [`${label}: ${lines[0]}`] : [`${label}:`, ...indented(lines)]
    })
  }

  function linesAt(place: Place, value: unknown): string[] {
    if (value === undefined || value === null) return [say(common.notSet)]
    if (typeof value === 'boolean') return [say(value ? common.yes : common.no)]
    if (typeof value !== 'object') return textAt(place, String(value)).split('\n')
    const lines = Array.isArray(value) ? listLines(place, value) : objectLines(place, { ...value })
    return lines.length > 0 ? lines : [say(entryFor(whenEmpty, place) ?? texts.empty)]
  }

  return (path: string, value: unknown) => {
    let place: Place = { name: '', holder: '', schema: root }
    for (const { name, item } of stepsOf(path)) {
      place = fieldOf(place, name)
      if (item !== undefined) place = itemOf(place)
    }
    return linesAt(place, value)
  }
}

/** Words values with the names of the page around. */
export function useValueLines() {
  const names = use(FieldNamesContext)
  const say = useSay()
  return useMemo(() => valueLines(names, say), [names, say])
}
