import {
  CheckCircleFilled,
  ClockCircleOutlined,
  CloseCircleFilled,
  LoadingOutlined,
  MinusCircleOutlined,
  PauseCircleFilled,
} from '@ant-design/icons'
import { Alert } from 'antd'
import { $api } from '@/api/client'
import type { Deployment, DeploymentStep } from '@/api/schema'
import { useTenant } from '@/api/session'
import { useTexts } from '@/i18n'
import { KindFieldNames } from '@/registry/KindFieldNames'
import { Pill } from '@/ui/Pill'
import { Problems } from '@/ui/Problems'
import { RemainingJobs } from './drains'
import { OperatorInstructions } from './OperatorInstructions'
import { StepSummary } from './PlanView'
import { isFinished, StatePill, toneOf } from './StatePill'
import { texts } from './texts'
import './timeline.css'

const pollMs = 2_000

/** Events keep what runs current. It is polled too, for proxies that hold event streams back. */
export const pollUntilFinished = {
  refetchInterval: ({ state }: { state: { data?: { state: string } } }) =>
    state.data && !isFinished(state.data.state) ? pollMs : false,
}

export function useDeployment(id: string) {
  const params = { path: { tenant: useTenant(), id } }
  return $api.useQuery('get', '/tenants/{tenant}/deployments/{id}', { params }, pollUntilFinished)
}

const icons: Record<string, typeof LoadingOutlined> = {
  succeeded: CheckCircleFilled,
  failed: CloseCircleFilled,
  running: LoadingOutlined,
  waiting: LoadingOutlined,
  waitingForOperator: PauseCircleFilled,
  pending: ClockCircleOutlined,
}

function duration({ startedAt, finishedAt }: DeploymentStep) {
  return startedAt && finishedAt && `${((Date.parse(finishedAt) - Date.parse(startedAt)) / 1000).toFixed(2)} s`
}

/** A deployment's steps as a timeline, and how it ended. */
export function Progress({ deployment }: { deployment: Deployment }) {
  const { id, state, steps } = deployment
  const t = useTexts(texts)
  const unverified = steps.some((step) => step.unverified)
  const shownAtSteps = new Set(steps.map((step) => step.error?.message))
  return (
    <KindFieldNames kind={deployment.kind}>
      <ol className="plain timeline">
        {steps.map((step) => {
          const Icon = icons[step.state] ?? MinusCircleOutlined
          return (
            <li key={step.id}>
              <Icon aria-hidden style={{ color: `var(--${toneOf(step.state)})` }} />
              <div className="stack tight grow">
                <div className="row">
                  <span className="grow">
                    <StepSummary step={step} />
                  </span>
                  {step.undoing && <Pill tone="warning">{t.undoing}</Pill>}
                  {step.unverified && <Pill tone="warning">{t.unverified}</Pill>}
                  <span className="quiet">{duration(step)}</span>
                  <StatePill state={step.state} />
                </div>
                {step.progress && <span className="quiet">{step.progress.message}</span>}
                <RemainingJobs deployment={deployment} step={step} />
                {step.error && <Problems problems={[step.error]} />}
                {step.instructions && state === 'waitingForOperator' && !step.finishedAt && (
                  <OperatorInstructions id={id} instructions={step.instructions} />
                )}
              </div>
            </li>
          )
        })}
      </ol>
      <Problems problems={deployment.problems.filter(({ message }) => !shownAtSteps.has(message))} />
      {state === 'failed' && <span>{t.failedHint}</span>}
      {state === 'succeeded' && (
        <Alert
          type={unverified ? 'warning' : 'success'}
          showIcon
          title={unverified ? t.succeededUnverified : deployment.action ? t.done : t.succeeded}
        />
      )}
    </KindFieldNames>
  )
}
