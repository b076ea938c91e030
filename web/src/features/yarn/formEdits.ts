import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { App } from 'antd'
import { call, readOnce } from '@/api/client'
import { problemsOf, statusOf, unlessDoneAlready } from '@/api/errors'
import type { EditedCluster, Problem, Resource, RuleList, SettingGroup, ShareTotal } from '@/api/schema'
import { same } from '@/editing/schema'
import { ifMatch, useSave } from '@/editing/useSave'
import { useLanguage, useTexts } from '@/i18n'
import { useDebounced } from '@/ui/hooks'
import { useClusterPath } from './api'
import { texts } from './texts'

/** What tells a dry run from a save. */
interface Sending {
  cluster: ReturnType<typeof useClusterPath>
  query?: { dryRun: boolean; from: number }
  header?: ReturnType<typeof ifMatch>
  signal?: AbortSignal
}

/** Sends a form's edit, which is plain JSON, to its route. */
export type Send<Edit> = (edit: Edit, sending: Sending) => Promise<{ data?: EditedCluster & { rules?: RuleList } }>

/** The header with which a form for something new never replaces what has the name. */
export const onlyIfNew = (isNew: boolean) => (isNew ? { 'If-None-Match': '*' as const } : {})

/** Stands for a name that has not been typed yet, so that the rest of the form can be tried. */
export const unnamed = `unnamed-${Date.now()}`

export interface Preview<Edit = unknown> {
  /** The edit that was tried. It lags behind the form while `stale`. */
  edit?: Edit
  stale: boolean
  /** Why the server would refuse the edit, or else the problems that the edit would add to the draft, and its notes. */
  problems: Problem[]
  totals: ShareTotal[]
  /** What the shares in those totals come to, by partition and then by queue. */
  outcomes?: EditedCluster['outcomes']
  /** The draft with the edit, unless the server would refuse it. */
  spec?: Resource['spec']
  /** Of a queue that is being saved. */
  usablePartitions?: string[]
  /** Of that queue, or of the scheduler. */
  settings?: SettingGroup[]
  /** Of a label that is being saved: what its patterns come to. */
  matchedNodes?: string[]
  /** Of placement rules, or templates, that are being saved. */
  rules?: RuleList
  templates?: EditedCluster['templates']
  /** Set if the server gave no verdict. */
  error: unknown
}

/**
 * What the server makes of a form's edit, asked whenever typing pauses. The rules live there alone.
 * `revision` is the one that the form was opened on, so the answer agrees with what the form shows.
 */
export function usePreview<Edit>(
  resource: Resource,
  revision: number,
  send: Send<Edit>,
  edit: Edit,
  enabled = true,
): Preview<Edit> {
  const cluster = useClusterPath(resource)
  const typed = JSON.stringify(edit)
  const settled = useDebounced(typed)
  const { data, error, isPlaceholderData } = useQuery({
    ...readOnce,
    enabled,
    queryKey: ['preview', cluster, revision, settled, useLanguage()],
    placeholderData: keepPreviousData,
    async queryFn({ signal }) {
      const tried = JSON.parse(settled) as Edit
      try {
        const reply = await call(send(tried, { cluster, query: { dryRun: true, from: revision }, signal }))
        const added = reply.problems.filter((problem) => !resource.problems.some((known) => same(known, problem)))
        const { spec, totals = [], usablePartitions, settings, matchedNodes } = reply
        return {
          edit: tried,
          problems: [...added, ...(reply.notes ?? [])],
          spec,
          totals,
          outcomes: reply.outcomes,
          usablePartitions,
          settings,
          matchedNodes,
          rules: reply.rules,
          templates: reply.templates,
        }
      } catch (failure) {
        const status = statusOf(failure) ?? 0
        if (status < 400 || status >= 500) throw failure
        return { edit: tried, problems: problemsOf(failure), totals: [] }
      }
    },
  })
  return {
    problems: [],
    totals: [],
    ...data,
    error,
    stale: !error && (!data || isPlaceholderData || settled !== typed),
  }
}

/**
 * Saves a form through its own small route. If someone else saved first, the server makes the same edit to the
 * revision that the form was opened on, and the person sees both versions. It resolves with false if they go back
 * to the form.
 */
export function useFormSave<Edit>(resource: Resource, revision: number, send: Send<Edit>) {
  const { kind, name } = resource
  const cluster = useClusterPath(resource)
  const t = useTexts(texts)
  const { message } = App.useApp()
  const save = useSave()
  return async (edit: Edit) => {
    try {
      await send(edit, { cluster, header: ifMatch(revision) }).catch(unlessDoneAlready)
    } catch (error) {
      if (statusOf(error) !== 412) throw error
      const { spec } = await call(send(edit, { cluster, query: { dryRun: true, from: revision } }))
      const saved = await save({ kind, name, revision, spec })
      if (!saved) return false
    }
    void message.success(t.saved)
    return true
  }
}

/**
 * Saves an edit that is more than a new spec, and so cannot be merged with someone else's: a rename also moves
 * delegations. If they saved first, it is refused.
 */
export function useDraftEdit<Edit>(resource: Resource, send: Send<Edit>) {
  const cluster = useClusterPath(resource)
  const t = useTexts(texts)
  const { message } = App.useApp()
  return async (edit: Edit) => {
    await send(edit, { cluster, header: ifMatch(resource.revision) }).catch(unlessDoneAlready)
    void message.success(t.saved)
  }
}
