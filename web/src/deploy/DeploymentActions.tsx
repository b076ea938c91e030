import { api, call } from '@/api/client'
import type { Deployment, PlanRequest } from '@/api/schema'
import { useMe, useSubtrees, useTenant } from '@/api/session'
import { useTexts } from '@/i18n'
import { Action } from '@/ui/Action'
import { DecisionActions } from './Decisions'
import { isFinished } from './StatePill'
import { texts } from './texts'
import { useRoleToDeploy } from './useRoleToDeploy'

interface DeploymentActionsProps {
  deployment: Deployment
  /** Shows today's plan for the same request. */
  onRetry: (request: PlanRequest) => void
}

/** What a person can do about a deployment in its present state. */
export function DeploymentActions({ deployment, onRetry }: DeploymentActionsProps) {
  const { state, scope, subtree, destroy, action, arguments: given, restore, patch, drain } = deployment
  const t = useTexts(texts)
  const own = useMe().personId === deployment.requesterId
  const needs = useSubtrees(deployment.resourceId).length > 0 && (subtree || (action && own)) ? undefined : 'operator'
  const needsToRetry = useRoleToDeploy(deployment.resourceId, deployment)
  const params = { path: { tenant: useTenant(), id: deployment.id } }

  // A timetable's run is tried again by its timetable.
  if (state === 'succeeded' || (isFinished(state) && (patch?.length || deployment.window))) return null
  if (isFinished(state)) {
    // A retry goes by name, and the name may be another resource's now.
    if (deployment.resourceGone) return null
    return (
      <Action
        once
        needs={needsToRetry}
        onClick={() => onRetry({ scope, subtree, destroy, action, arguments: given, restore, drain })}
      >
        {t.retry}
      </Action>
    )
  }
  return (
    <DecisionActions
      name={deployment.name}
      awaitsApproval={state === 'pendingApproval'}
      own={own}
      cancelLabel={t.cancel}
      needsToCancel={needs}
      onApprove={(body) => call(api.POST('/tenants/{tenant}/deployments/{id}/approve', { params, body }))}
      onCancel={(body) => call(api.POST('/tenants/{tenant}/deployments/{id}/cancel', { params, body }))}
    />
  )
}
