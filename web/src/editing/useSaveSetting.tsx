import { lazy } from 'react'
import { refresh } from '@/api/client'
import { hasCode, isDoneAlready, statusOf } from '@/api/errors'
import type { Text } from '@/i18n'
import { useDialog } from '@/ui/dialogs'
import type { FieldNames } from '@/ui/fieldWords'
import { differences } from './settingDifferences'

const SettingConflictDialog = lazy(() => import('./SettingConflictDialog'))

export type Condition = { 'If-Match': string } | { 'If-None-Match': '*' }

/** A setting that has no tag yet must be new. */
const conditionOf = (etag: string | undefined): Condition => (etag ? { 'If-Match': etag } : { 'If-None-Match': '*' })

export const etagOf = (reply: { response: Response }) => reply.response.headers.get('ETag') ?? undefined

interface Reply<Stored> {
  data?: Stored
  response: Response
}

interface SettingEdit<Stored, Saved> extends Pick<FieldNames, 'values' | 'whenEmpty'> {
  /** The tag that the edit began from. Undefined for a new setting. */
  etag: string | undefined
  put: (header: Condition) => Promise<Saved>
  get: () => Promise<Reply<Stored>>
  /** The person's version, without its secrets. */
  mine: object
  /** The save sends a secret too, which cannot be compared with the stored one. */
  hasSecret?: boolean
  /** The form's labels, by the names of its fields. */
  labels: Record<string, Text>
  /** The stored version, in the shape of `mine`. */
  theirs: (stored: Stored) => object
}

/**
 * Saves a setting. If someone else saved first, it shows both versions, and replaces theirs only if the person
 * says so. It resolves with false if they do not.
 */
export function useSaveSetting() {
  const open = useDialog()
  return async function save<Stored, Saved>(edit: SettingEdit<Stored, Saved>): Promise<Saved | Reply<Stored> | false> {
    try {
      return await edit.put(conditionOf(edit.etag))
    } catch (error) {
      if (isDoneAlready(error)) return edit.get()
      if (statusOf(error) === 412) void refresh()
      if (!hasCode(error, 'settingChanged')) throw error
    }
    const now = await edit.get().catch((error) => {
      if (statusOf(error) !== 404) throw error
      return undefined
    })
    const theirs = now?.data ? edit.theirs(now.data) : undefined
    // Nothing of theirs is lost if the two agree.
    const agree = theirs && !edit.hasSecret && differences(theirs, edit.mine).length === 0
    const replace =
      agree ||
      (await open<boolean>((close) => (
        <SettingConflictDialog theirs={theirs} mine={edit.mine} names={edit} onClose={close} />
      )))
    return replace ? save({ ...edit, etag: now && etagOf(now) }) : false
  }
}
