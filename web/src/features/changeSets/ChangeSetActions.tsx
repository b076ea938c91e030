import { useNavigate } from 'react-router'
import { api, call } from '@/api/client'
import type { ChangeSet } from '@/api/schema'
import { useLink, useMe, useTenant } from '@/api/session'
import { DecisionActions } from '@/deploy/Decisions'
import { isFinished } from '@/deploy/StatePill'
import { useTexts } from '@/i18n'
import { Action } from '@/ui/Action'
import { useDialog } from '@/ui/dialogs'
import { FormDialog } from '@/ui/FormDialog'
import { writeStages } from './stages'
import { texts } from './texts'

/** What a person can do about a change set in its present state. */
export function ChangeSetActions({ set }: { set: ChangeSet }) {
  return isFinished(set.state) ? <RollBack set={set} /> : <Decide set={set} />
}

function Decide({ set }: { set: ChangeSet }) {
  const t = useTexts(texts)
  const params = { path: { tenant: useTenant(), id: set.id } }
  const own = useMe().personId === set.requesterId
  return (
    <DecisionActions
      name={t.changeSet}
      awaitsApproval={set.state === 'pendingApproval'}
      own={own}
      cancelLabel={t.cancel}
      needsToCancel="operator"
      onApprove={(body) => call(api.POST('/tenants/{tenant}/change-sets/{id}/approve', { params, body }))}
      onCancel={(body) => call(api.POST('/tenants/{tenant}/change-sets/{id}/cancel', { params, body }))}
    />
  )
}

function RollBack({ set }: { set: ChangeSet }) {
  const t = useTexts(texts)
  const open = useDialog()
  const link = useLink()
  const navigate = useNavigate()
  const params = { path: { tenant: useTenant(), id: set.id } }
  if (!set.deployments.some(({ startedAt }) => startedAt)) return null

  async function rollBack() {
    const { stages } = await call(api.POST('/tenants/{tenant}/change-sets/{id}/rollback', { params }))
    const resources = stages.map((stage) => stage.map(({ resource }) => resource))
    const query = new URLSearchParams({ stages: writeStages(resources), reason: t.rollBackReason(set.id) })
    await navigate(`${link('change-sets', 'new')}?${query}`)
  }
  const ask = () =>
    open((close) => (
      <FormDialog title={t.rollBackTitle} submitLabel={t.rollBack} onSubmit={rollBack} onClose={close}>
        <p>{t.rollBackHint}</p>
      </FormDialog>
    ))
  return (
    <Action needs="operator" onClick={ask}>
      {t.rollBack}
    </Action>
  )
}
