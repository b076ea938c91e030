import { useMutation, useQuery } from '@tanstack/react-query'
import { App, ConfigProvider, InputNumber } from 'antd'
import { api } from '@/api/client'
import type { Lifetime, Policy, ResourcePolicy } from '@/api/schema'
import { useCan, useTenant } from '@/api/session'
import { useUnsaved } from '@/editing/unsaved'
import { etagOf, useSaveSetting } from '@/editing/useSaveSetting'
import { useTexts } from '@/i18n'
import { PatternsField } from '@/resources/PatternsField'
import { patternTexts } from '@/resources/patternTexts'
import { Action } from '@/ui/Action'
import { Field } from '@/ui/Field'
import { Page, Panel } from '@/ui/Page'
import { ErrorNotice } from '@/ui/Problems'
import { Loaded } from '@/ui/states'
import { common } from '@/ui/texts'
import { ApprovalFields } from './ApprovalFields'
import { texts } from './texts'

const route = '/tenants/{tenant}/policy'

const getPolicy = (tenant: string) => api.GET(route, { params: { path: { tenant } } })

const labels = {
  approval: texts.approval,
  approvalFor: texts.anException,
  resources: patternTexts.resources,
  all: texts.all,
  destructive: texts.destructive,
  aboveLossPercent: texts.loss,
  aboveHourlyCost: texts.cost,
  approvers: texts.approvers,
  lifetime: texts.lifetime,
  defaultMinutes: texts.defaultMinutes,
  maximumMinutes: texts.maximumMinutes,
}

type TaggedPolicy = Required<Policy> & { etag?: string }

export default function PolicyPage() {
  const t = useTexts(texts)
  const tenant = useTenant()
  const policy = useQuery({
    queryKey: [tenant, 'policy'],
    queryFn: async (): Promise<TaggedPolicy> => {
      const reply = await getPolicy(tenant)
      return { approval: {}, approvalFor: [], lifetime: {}, ...reply.data, etag: etagOf(reply) }
    },
  })
  return (
    <Page title={t.policy} description={t.description}>
      <Loaded query={policy}>{(stored) => <PolicyForm stored={stored} />}</Loaded>
    </Page>
  )
}

function PolicyForm({ stored }: { stored: TaggedPolicy }) {
  const t = useTexts(texts)
  const c = useTexts(common)
  const { message } = App.useApp()
  const tenant = useTenant()
  const saveSetting = useSaveSetting()
  const edit = useUnsaved('policy', stored)
  const { etag, approval, approvalFor, lifetime } = edit.value
  const changeException = (at: number, part: Partial<ResourcePolicy>) =>
    edit.change({
      approvalFor: approvalFor.map((exception, index) => (index === at ? { ...exception, ...part } : exception)),
    })
  const saving = useMutation({
    mutationFn: (body: Policy) =>
      saveSetting({
        etag,
        put: (header) => api.PUT(route, { params: { path: { tenant }, header }, body }),
        get: () => getPolicy(tenant),
        mine: body,
        labels,
        theirs: (theirs) => theirs,
      }),
    onSuccess: (saved) => {
      if (!saved) return
      edit.discard()
      void message.success(t.saved)
    },
  })
  const minutes = (name: keyof Lifetime, hint: string) => (
    <Field label={t[name]} hint={hint}>
      <InputNumber
        precision={0}
        style={{ width: '100%' }}
        value={lifetime[name] ?? null}
        onChange={(value) => edit.change({ lifetime: { ...lifetime, [name]: value ?? undefined } })}
      />
    </Field>
  )
  return (
    <>
      <ConfigProvider componentDisabled={!useCan()('admin')}>
        <Panel title={t.approval}>
          <ApprovalFields value={approval} onChange={(part) => edit.change({ approval: { ...approval, ...part } })} />
        </Panel>
        {approvalFor.map((exception, index) => (
          <Panel
            key={index}
            title={t.exception(index + 1)}
            actions={
              <Action
                needs="admin"
                onClick={() => edit.change({ approvalFor: approvalFor.filter((other) => other !== exception) })}
              >
                {c.remove}
              </Action>
            }
          >
            <span className="quiet">{t.exceptionHint}</span>
            <div style={{ maxWidth: 640 }}>
              <PatternsField
                value={exception.resources}
                onChange={(resources) => changeException(index, { resources })}
              />
            </div>
            <strong>{t.approval}</strong>
            <ApprovalFields value={exception} onChange={(part) => changeException(index, part)} />
          </Panel>
        ))}
        <div>
          <Action
            needs="admin"
            onClick={() => edit.change({ approvalFor: [...approvalFor, { ...approval, resources: [] }] })}
          >
            {t.addException}
          </Action>
        </div>
        <Panel title={t.lifetime}>
          <div style={{ maxWidth: 640 }}>
            {minutes('defaultMinutes', t.defaultHint)}
            {minutes('maximumMinutes', t.maximumHint)}
          </div>
        </Panel>
      </ConfigProvider>
      <ErrorNotice error={saving.error} />
      <div className="row">
        <Action
          type="primary"
          needs="admin"
          loading={saving.isPending}
          disabledBecause={!edit.dirty && c.unchanged}
          onClick={() => saving.mutate({ approval, approvalFor, lifetime })}
        >
          {c.save}
        </Action>
        <Action disabledBecause={!edit.dirty && c.unchanged} onClick={edit.discard}>
          {c.discard}
        </Action>
      </div>
    </>
  )
}
