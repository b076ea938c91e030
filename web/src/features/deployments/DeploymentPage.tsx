import { Descriptions } from 'antd'
import { Link, useParams } from 'react-router'
import { useResource } from '@/api/queries'
import type { Deployment } from '@/api/schema'
import { useLink } from '@/api/session'
import { Changes } from '@/deploy/Changes'
import { CostSummary } from '@/deploy/CostSummary'
import { useDeploy } from '@/deploy/DeployButton'
import { DeploymentActions } from '@/deploy/DeploymentActions'
import { ImpactView } from '@/deploy/PlanView'
import { Progress, useDeployment } from '@/deploy/Progress'
import { useDescribe } from '@/deploy/selection'
import { outcomeOf, StatePill } from '@/deploy/StatePill'
import { texts as deployTexts } from '@/deploy/texts'
import { useTexts } from '@/i18n'
import { Forecast } from '@/registry/Forecast'
import { KindFieldNames } from '@/registry/KindFieldNames'
import { ConnectionName } from '@/resources/status'
import { NotFound } from '@/ui/deadEnds'
import { Page, Panel } from '@/ui/Page'
import { Problems } from '@/ui/Problems'
import { Loaded } from '@/ui/states'
import { common } from '@/ui/texts'
import { Time } from '@/ui/Time'
import { texts } from './texts'

export default function DeploymentPage() {
  const { id = '' } = useParams()
  const query = useDeployment(id)
  if (query.error?.status === 404) return <NotFound />
  return (
    <Loaded query={query}>
      {(deployment) => (
        <KindFieldNames kind={deployment.kind}>
          <DeploymentView deployment={deployment} />
        </KindFieldNames>
      )}
    </Loaded>
  )
}

function DeploymentView({ deployment }: { deployment: Deployment }) {
  const { kind, name, changes = [], finishedAt, changeSet, stage = 1 } = deployment
  const t = useTexts(texts)
  const d = useTexts(deployTexts)
  const c = useTexts(common)
  const link = useLink()
  const deploy = useDeploy()
  // History outlives a resource, and its name may be used again.
  const { data, error } = useResource({ kind, name })
  const resource = !error && data?.id === deployment.resourceId && data
  const facts = [
    { label: t.resource, children: resource ? <Link to={link(kind, name)}>{name}</Link> : name },
    { label: c.connection, children: resource && <ConnectionName name={resource.connection} /> },
    { label: t.changeSet, children: changeSet && <Link to={link('change-sets', changeSet)}>{t.stage(stage)}</Link> },
    { label: t.revision, children: deployment.revision },
    { label: t.requestedBy, children: deployment.requestedBy },
    { label: t.reason, children: deployment.reason },
    { label: t.overrodeFreezes, children: deployment.overrodeFreezes?.map((freeze) => freeze.name).join(', ') },
    { label: t.requested, children: <Time at={deployment.createdAt} exact /> },
    { label: t.approvedBy, children: deployment.approvedBy },
    { label: t.approvalReason, children: deployment.approvalReason },
    { label: deployment.rejected ? t.rejectedBy : t.canceledBy, children: deployment.canceledBy },
    { label: deployment.rejected ? t.rejectionReason : t.cancelReason, children: deployment.cancelReason },
    { label: t.finished, children: finishedAt && <Time at={finishedAt} exact /> },
  ]
  return (
    <Page
      title={`${useDescribe()(deployment)} · ${name}`}
      parent={{ to: link('deployments'), label: t.deployments }}
      tags={
        <span role="status">
          <StatePill state={outcomeOf(deployment)} />
        </span>
      }
      actions={<DeploymentActions deployment={deployment} onRetry={(request) => deploy(deployment, request)} />}
    >
      <Problems problems={deployment.warnings} />
      <div className="with-aside">
        <Panel title={t.steps}>
          <Progress deployment={deployment} />
        </Panel>
        <Panel title={t.details}>
          <Descriptions size="small" column={1} items={facts.filter(({ children }) => children)} />
          <CostSummary cost={deployment.cost} />
        </Panel>
      </div>
      {changes.length > 0 && (
        <Panel title={d.changes(changes.length)}>
          <Changes changes={changes} />
          <ImpactView kind={kind} impact={deployment.impact} />
          {deployment.state === 'pendingApproval' && (
            <Forecast resource={{ kind, name }} change={{ deployment: deployment.id }} />
          )}
        </Panel>
      )}
    </Page>
  )
}
