import { $api, readOnce } from '@/api/client'
import { useTenant } from '@/api/session'
import { Assumptions } from '@/deploy/CostSummary'
import { useTexts } from '@/i18n'
import { useFieldWords } from '@/ui/fieldWords'
import { Panel } from '@/ui/Page'
import { Loaded } from '@/ui/states'
import { texts } from './texts'

/** Each read asks Alibaba Cloud for several prices, so not every event brings one. */
const refreshMs = 120_000

/** What a cluster's machines cost just now. */
export function RunningCost({ name }: { name: string }) {
  const { worded } = useFieldWords()
  const t = useTexts(texts)
  const cost = $api.useQuery(
    'get',
    '/tenants/{tenant}/ehpc-clusters/{name}/cost',
    { params: { path: { tenant: useTenant(), name } } },
    { ...readOnce, refetchOnMount: 'always', refetchInterval: refreshMs },
  )
  return (
    <Panel title={t.costNow}>
      <Loaded query={cost}>
        {({ known, reason, hourly, currency, assumptions }) =>
          known ? (
            <div className="stack tight">
              <div className="row" style={{ columnGap: 16 }}>
                <strong style={{ fontSize: 17 }}>
                  {hourly} {currency}
                </strong>
                <span className="quiet">{t.costCovers}</span>
              </div>
              <Assumptions assumptions={assumptions} />
            </div>
          ) : (
            reason && worded(reason).message
          )
        }
      </Loaded>
    </Panel>
  )
}
