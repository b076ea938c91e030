import { isObject, same } from './schema'

export interface Difference {
  path: string
  theirs: unknown
  mine: unknown
}

/** A form holds these where the server leaves the field out. */
const isBlank = (value: unknown) => [undefined, '', []].some((blank) => same(value ?? undefined, blank))

const isListOfObjects = (value: unknown): value is unknown[] => Array.isArray(value) && value.every(isObject)

/** The fields in which two versions of a setting differ. */
export function differences(theirs: unknown, mine: unknown, path = ''): Difference[] {
  if (isBlank(theirs) && isBlank(mine)) return []
  const [theirItems, myItems] = [theirs ?? [], mine ?? []]
  if (isListOfObjects(theirItems) && isListOfObjects(myItems)) {
    const length = Math.max(theirItems.length, myItems.length)
    return Array.from({ length }, (_, at) => differences(theirItems[at], myItems[at], `${path}[${at}]`)).flat()
  }
  const [left, right] = [theirs ?? {}, mine ?? {}]
  if (!isObject(left) || !isObject(right)) return same(theirs, mine) ? [] : [{ path, theirs, mine }]
  return Object.keys({ ...left, ...right }).flatMap((key) =>
    differences(left[key], right[key], path ? `${path}.${key}` : key),
  )
}
