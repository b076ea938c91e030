import type { Properties } from './SettingGroups'

/** The part of an edit that may go to the browser's storage. A key that no group describes may hold a secret, so its edit stays out. */
export function withoutOtherKeysEdits<Edit extends { before: Properties; after: Properties }>(
  groups: { items: { key: string }[] }[],
  edit: Edit,
): Edit {
  const described = new Set(groups.flatMap(({ items }) => items.map(({ key }) => key)))
  const others = Object.entries(edit.before).filter(([key]) => !described.has(key))
  const settings = Object.entries(edit.after).filter(([key]) => described.has(key))
  return { ...edit, after: Object.fromEntries([...others, ...settings]) }
}
