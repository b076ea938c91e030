import { useMutation } from '@tanstack/react-query'
import { lazy } from 'react'
import { api, call } from '@/api/client'
import { isDoneAlready, statusOf } from '@/api/errors'
import { useKindInfo, type ResourceRef } from '@/api/queries'
import type { Resource, ResourceInput } from '@/api/schema'
import { useTenant } from '@/api/session'
import { useDialog } from '@/ui/dialogs'
import { lostSecrets, storableEdit, type SpecEdit } from './lostSecrets'
import { same, type Spec } from './schema'
import { useUnsaved } from './unsaved'

const ConflictDialog = lazy(() => import('./ConflictDialog'))

export interface Edit extends ResourceRef, Omit<ResourceInput, 'spec'> {
  spec: Spec
  /** The revision that the edit began from; 0 for a resource that must be new. */
  revision: number
}

export const ifMatch = (revision: number) => ({ 'If-Match': `"${revision}"` })

/**
 * Saves a draft. If someone else saved first, it shows both versions and saves what the person
 * chooses. It resolves with undefined if they go back to editing instead.
 */
export function useSave() {
  const tenant = useTenant()
  const open = useDialog()
  return async function save({ kind, name, revision, ...body }: Edit): Promise<Resource | undefined> {
    const path = { tenant, kind, name }
    const read = () => call(api.GET('/tenants/{tenant}/{kind}/{name}', { params: { path } }))
    let theirs: Resource
    try {
      return await call(
        api.PUT('/tenants/{tenant}/{kind}/{name}', { params: { path, header: ifMatch(revision) }, body }),
      )
    } catch (error) {
      if (isDoneAlready(error)) return read()
      if (statusOf(error) !== 412) throw error
      theirs = await read()
      // There is nothing to choose if they saved this very edit.
      if (same(theirs.spec, body.spec) && theirs.connection === (body.connection ?? theirs.connection)) return theirs
      if (revision === 0) throw error
    }
    const base = await call(
      api.GET('/tenants/{tenant}/{kind}/{name}/revisions/{revision}', { params: { path: { ...path, revision } } }),
    )
    const spec = await open<Spec>((close) => (
      <ConflictDialog base={base.spec ?? {}} theirs={theirs} mine={body.spec} onClose={close} />
    ))
    return spec && save({ ...body, kind, name, spec, revision: theirs.revision })
  }
}

/** Edits a resource's spec: guarded, kept over a sign-in without its secrets, and saved with If-Match. */
export function useDraft(resource: Resource) {
  const { kind, name, id, revision } = resource
  const schema = useKindInfo(kind)?.schema ?? {}
  const saveEdit = useSave()
  const edit = useUnsaved<SpecEdit & { revision: number }>(`draft/${id}`, { revision, spec: resource.spec }, (value) =>
    storableEdit(schema, value),
  )
  const saving = useMutation({
    mutationFn: (note: string | undefined) =>
      saveEdit({ kind, name, note, revision: edit.value.revision, spec: edit.value.spec }),
    onSuccess: (saved) => saved && edit.discard(),
  })
  return {
    spec: edit.value.spec,
    setSpec: (spec: Spec) => edit.change({ spec }),
    dirty: edit.dirty,
    discard: edit.discard,
    /** The paths of the secrets that were typed before a reload. */
    lost: lostSecrets(schema, edit.value),
    doWithoutLost: () => edit.change({ dropped: undefined }),
    /** A mutation whose argument is the revision's note. */
    saving,
  }
}
