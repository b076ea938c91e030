import { useTexts, wordFor } from '@/i18n'
import { common } from '@/ui/texts'
import { choices } from './fieldTexts'

/** Puts a field's plain value, or a list of them, in words on one line. A person's own text stays as it is. */
export function useValueWords() {
  const words = useTexts(choices)
  const c = useTexts(common)
  return function inWords(value: unknown, isOwnText = false): string {
    if (value === undefined || value === null) return c.notSet
    if (Array.isArray(value)) return value.map((item) => inWords(item, isOwnText)).join(', ') || c.none
    if (typeof value === 'boolean') return value ? c.yes : c.no
    if (typeof value === 'object') return JSON.stringify(value)
    return isOwnText ? String(value) : wordFor(words, String(value))
  }
}
