import { Alert } from 'antd'
import { Suspense } from 'react'
import { isError } from '@/api/errors'
import type { Plan, PlannedStep, PlanRequest } from '@/api/schema'
import { useTexts } from '@/i18n'
import { kindView } from '@/registry'
import { Forecast } from '@/registry/Forecast'
import { KindFieldNames } from '@/registry/KindFieldNames'
import { useFieldWords } from '@/ui/fieldWords'
import { Pill } from '@/ui/Pill'
import { Problems } from '@/ui/Problems'
import { Loading } from '@/ui/states'
import { Changes } from './Changes'
import { CostSummary } from './CostSummary'
import { StoppedJobs } from './drains'
import { LeftAlone, Unverifiable } from './Gaps'
import { texts } from './texts'

export function StepSummary({ step }: { step: PlannedStep }) {
  const { worded } = useFieldWords()
  const t = useTexts(texts)
  return (
    <span>
      {worded(step.summary).message} {step.destructive && <Pill tone="danger">{t.destructive}</Pill>}{' '}
      {step.irreversible && <Pill tone="danger">{t.irreversible}</Pill>}
    </span>
  )
}

/** The kind's own summary of a plan. */
export function ImpactView({ kind, impact }: { kind: string; impact: unknown }) {
  const Impact = kindView(kind)?.Impact
  if (!Impact || impact == null) return null
  return (
    <Suspense fallback={<Loading />}>
      <StoppedJobs kind={kind} impact={impact} />
      <Impact impact={impact} />
    </Suspense>
  )
}

/** A plan without steps proves that the target agrees only if it has nothing else to tell. */
function NoSteps({ plan, request }: { plan: Plan; request: PlanRequest }) {
  const t = useTexts(texts)
  const remarks = [plan.changes, plan.unmanaged, plan.unverifiable, plan.problems]
  if (remarks.some((list) => list.length > 0)) return <Alert type="info" showIcon title={t.noSteps} />
  const partial = (request.scope ?? 'all') !== 'all' || request.subtree || request.restore || request.action
  return <Alert type="success" showIcon title={partial ? t.noChangesInPart : t.noChanges} />
}

interface PlanViewProps {
  kind: string
  plan: Plan
  request?: PlanRequest
  /** The resource's name, to show forecasts beside the plan. */
  name?: string
}

export function PlanView({ kind, name, plan, request = {} }: PlanViewProps) {
  const { scope, subtree, restore } = request
  const t = useTexts(texts)
  const { changes, steps, problems } = plan
  return (
    <KindFieldNames kind={kind}>
      {steps.length === 0 && !problems.some(isError) && <NoSteps plan={plan} request={request} />}
      <Problems problems={problems} />
      {steps.length > 0 && (
        <section className="stack tight">
          <h3>{t.steps(steps.length)}</h3>
          <ol style={{ margin: 0, paddingLeft: 20, lineHeight: 1.9 }}>
            {steps.map((step, index) => (
              <li key={index}>
                <StepSummary step={step} />
              </li>
            ))}
          </ol>
        </section>
      )}
      <ImpactView kind={kind} impact={plan.impact} />
      {name && changes.length > 0 && !problems.some(isError) && (
        <Forecast resource={{ kind, name }} change={{ scope, subtree, restore }} />
      )}
      <CostSummary cost={plan.cost} />
      {changes.length > 0 && (
        <section className="stack tight">
          <h3>{t.changes(changes.length)}</h3>
          <Changes changes={changes} />
        </section>
      )}
      <LeftAlone items={plan.unmanaged} />
      <Unverifiable paths={plan.unverifiable} />
      {plan.needsApproval && (
        <Alert
          type="info"
          showIcon
          title={t.needsApproval}
          description={plan.approvers && t.approvers(plan.approvers.join(', '))}
        />
      )}
    </KindFieldNames>
  )
}
