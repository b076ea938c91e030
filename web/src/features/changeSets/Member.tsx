import { Button } from 'antd'
import { useState } from 'react'
import { Link } from 'react-router'
import { $api } from '@/api/client'
import type { Deployment } from '@/api/schema'
import { useLink, useTenant } from '@/api/session'
import { Changes } from '@/deploy/Changes'
import { CostSummary } from '@/deploy/CostSummary'
import { ImpactView } from '@/deploy/PlanView'
import { Progress } from '@/deploy/Progress'
import { outcomeOf, StatePill } from '@/deploy/StatePill'
import { useTexts } from '@/i18n'
import { Forecast } from '@/registry/Forecast'
import { KindFieldNames } from '@/registry/KindFieldNames'
import { Problems } from '@/ui/Problems'
import { Loaded } from '@/ui/states'
import { keyOf } from './stages'
import { texts } from './texts'

/** One deployment of a change set, with its steps. Its changes take a read of their own. */
export function Member({ deployment, openAtFirst }: { deployment: Deployment; openAtFirst: boolean }) {
  const t = useTexts(texts)
  const link = useLink()
  const [open, setOpen] = useState(openAtFirst)
  return (
    <section aria-label={keyOf(deployment)} className="stack">
      <div className="row">
        <h3>
          <Link to={link('deployments', deployment.id)}>{keyOf(deployment)}</Link>
        </h3>
        <StatePill state={outcomeOf(deployment)} />
        {!open && <Button onClick={() => setOpen(true)}>{t.showChanges}</Button>}
      </div>
      <Progress deployment={deployment} />
      {open && <MemberChanges id={deployment.id} />}
    </section>
  )
}

function MemberChanges({ id }: { id: string }) {
  const params = { path: { tenant: useTenant(), id } }
  return (
    <Loaded query={$api.useQuery('get', '/tenants/{tenant}/deployments/{id}', { params })}>
      {({ kind, name, state, warnings, changes = [], impact, cost }) => (
        <KindFieldNames kind={kind}>
          <Problems problems={warnings} />
          {changes.length > 0 && <Changes changes={changes} />}
          <ImpactView kind={kind} impact={impact} />
          {state === 'pendingApproval' && changes.length > 0 && (
            <Forecast resource={{ kind, name }} change={{ deployment: id }} />
          )}
          <CostSummary cost={cost} />
        </KindFieldNames>
      )}
    </Loaded>
  )
}
