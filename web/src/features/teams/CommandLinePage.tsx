import { Alert, Form, Input, Select } from 'antd'
import { useState } from 'react'
import { $api } from '@/api/client'
import { isDoneAlready } from '@/api/errors'
import { CommandLineApproval } from '@/api/limits.json'
import { useMe } from '@/api/session'
import { useTexts } from '@/i18n'
import { Action } from '@/ui/Action'
import { Field } from '@/ui/Field'
import { useUrlState } from '@/ui/hooks'
import { ErrorNotice } from '@/ui/Problems'
import { Card } from './Card'
import NoRole from './NoRole'
import { texts } from './signInTexts'
import { useRoleName } from './useRoleName'

const codeLength = 8
const challengeFormat = new RegExp(CommandLineApproval.challenge.pattern)

/** Approves a waiting `clusterdeck login`. The code is typed, not shown, so that a link alone approves nothing. */
export default function CommandLinePage() {
  const t = useTexts(texts)
  const roleName = useRoleName()
  const { tenants } = useMe()
  const [challenge] = useUrlState('challenge')
  const [host] = useUrlState('host')
  const [asked, setTenant] = useUrlState('tenant')
  const [typed, setTyped] = useState('')
  const approve = $api.useMutation('post', '/tenants/{tenant}/personal-tokens')

  const tenant = (tenants.find(({ name }) => name === asked) ?? tenants[0])?.name
  if (!tenant) return <NoRole />
  const code = typed.replaceAll(/[\s-]/g, '').toLowerCase()
  const matches = code === challenge.slice(0, codeLength)
  const tokenName = host.slice(0, CommandLineApproval.name.maxLength) || 'cli'
  const submit = () => matches && approve.mutate({ params: { path: { tenant } }, body: { challenge, name: tokenName } })

  return (
    <Card title={t.commandLine} description={host}>
      {!challengeFormat.test(challenge) ? (
        <Alert type="error" showIcon title={t.badLink} />
      ) : approve.isSuccess || isDoneAlready(approve.error) ? (
        <Alert type="success" showIcon title={t.approved} />
      ) : (
        <Form className="stack" onFinish={submit}>
          <Alert type="warning" showIcon title={t.warning} />
          <div>
            <Field label={t.tenant}>
              <Select
                value={tenant}
                onChange={setTenant}
                options={tenants.map(({ name, displayName, role }) => ({
                  value: name,
                  label: `${displayName || name} · ${roleName(role)}`,
                }))}
              />
            </Field>
            <Field label={t.checkCode} error={code.length >= codeLength && !matches && t.wrongCode}>
              <Input
                autoFocus
                autoComplete="off"
                placeholder="XXXX-XXXX"
                value={typed}
                onChange={(event) => setTyped(event.target.value)}
              />
            </Field>
          </div>
          <ErrorNotice error={approve.error} />
          <Action
            block
            type="primary"
            htmlType="submit"
            loading={approve.isPending}
            disabledBecause={!matches && t.typeCode}
          >
            {t.approve}
          </Action>
        </Form>
      )}
    </Card>
  )
}
