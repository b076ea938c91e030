import { Alert, App, type AlertProps } from 'antd'
import { Suspense, useEffect } from 'react'
import { Link, Navigate, useParams } from 'react-router'
import { useKindInfo, useResource } from '@/api/queries'
import { useCan, useLink } from '@/api/session'
import { DeployButton, PlanButton } from '@/deploy/DeployButton'
import { useTexts } from '@/i18n'
import { contributed, inOrder } from '@/registry'
import type { ResourceAction, ResourceProps } from '@/registry/feature'
import { KindFieldNames } from '@/registry/KindFieldNames'
import { useKindLabel, useKindWord } from '@/registry/words'
import { NotFound } from '@/ui/deadEnds'
import { Page } from '@/ui/Page'
import { Problems } from '@/ui/Problems'
import { Loaded, Loading } from '@/ui/states'
import { common } from '@/ui/texts'
import { Time } from '@/ui/Time'
import { DeleteButton } from './DeleteButton'
import { FromFileNotice } from './FromFile'
import { PullButton } from './PullButton'
import { ResourceTabs } from './ResourceTabs'
import { ConnectionName, StatusPills } from './status'
import { texts } from './texts'

export default function ResourcePage() {
  const { kind = '', name = '' } = useParams()
  const query = useResource({ kind, name })
  if (query.error?.status === 404) {
    if (query.isFetching) return <Loading />
    return query.data ? <Deleted resource={query.data} /> : <NotFound />
  }
  return (
    <div className="stack">
      <KindFieldNames kind={kind}>
        <Loaded query={query}>{(resource) => <Frame key={resource.id} resource={resource} />}</Loaded>
      </KindFieldNames>
    </div>
  )
}

/** A resource that goes while its page is open, as when it is destroyed, leads back to its list. */
function Deleted({ resource: { id, kind, name } }: ResourceProps) {
  const { message } = App.useApp()
  const content = useTexts(texts).deleted(name)
  useEffect(() => void message.success({ key: id, content }), [message, id, content])
  return <Navigate replace to={useLink()(kind)} />
}

function Frame({ resource }: ResourceProps) {
  const { kind, name, status } = resource
  const t = useTexts(texts)
  const link = useLink()
  const kindLabel = useKindLabel()
  const kindWord = useKindWord()
  const info = useKindInfo(kind)
  const mayDeploy = useCan()('operator')
  const applies = ({ when }: ResourceAction) => !when || (info && when(info))
  const tabs = inOrder(contributed('tabs').filter(applies))
  const { tab = tabs[0]?.path } = useParams()
  const current = tabs.find(({ path }) => path === tab)
  if (!current) return <NotFound />

  const awaitsDeploy = status.pending.length > 0 || status.existence !== 'present'
  const actions = (
    <>
      {inOrder(contributed('actions').filter(applies)).map(({ Component }, index) => (
        <Suspense key={index} fallback={<span aria-busy />}>
          <Component resource={resource} />
        </Suspense>
      ))}
      <DeleteButton resource={resource} />
      <PullButton resource={resource} />
      {mayDeploy ? (
        <DeployButton resource={resource} type={awaitsDeploy ? 'primary' : 'default'} />
      ) : (
        <PlanButton resource={resource} />
      )}
    </>
  )
  const description = (
    <span className="row" style={{ columnGap: 16 }}>
      <ConnectionName name={resource.connection} />
      <span>{t.revision(resource.revision)}</span>
      {status.providerState && <span>{kindWord(kind, status.providerState.toLowerCase())}</span>}
      {status.observedAt && (
        <span>
          {t.read} <Time at={status.observedAt} />
        </span>
      )}
    </span>
  )
  return (
    <Page
      title={name}
      parent={{ to: link(kind), label: kindLabel(kind) }}
      tags={<StatusPills resource={resource} />}
      description={description}
      actions={actions}
    >
      <DeploymentNotice resource={resource} />
      <FromFileNotice resource={resource} />
      <Problems problems={status.repairPaused ?? []} />
      <Problems problems={status.windowsWaiting} />
      <Problems problems={status.readError ? [status.readError, ...resource.problems] : resource.problems} />
      <ResourceTabs resource={resource} pages={tabs} current={current} />
    </Page>
  )
}

function DeploymentNotice({ resource: { status } }: ResourceProps) {
  const t = useTexts(texts)
  const c = useTexts(common)
  const link = useLink()
  const { activeDeployment: active, lastDeployment: last } = status
  const notice = (id: string, type: AlertProps['type'], title: string) => (
    <Alert type={type} showIcon title={title} action={<Link to={link('deployments', id)}>{t.viewDeployment}</Link>} />
  )
  if (active) return notice(active.id, 'info', c.busy)
  if (last?.state === 'pendingApproval') return notice(last.id, 'warning', t.unapproved)
  return last?.state === 'failed' && notice(last.id, 'error', t.lastFailed)
}
