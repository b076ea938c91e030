import { Radio } from 'antd'
import { useState } from 'react'
import { useNavigate } from 'react-router'
import { api } from '@/api/client'
import { unlessDoneAlready } from '@/api/errors'
import { useKindInfo, useResourcePath } from '@/api/queries'
import { useLink } from '@/api/session'
import { useDeploy } from '@/deploy/DeployButton'
import { ifMatch } from '@/editing/useSave'
import { useTexts } from '@/i18n'
import type { ResourceProps } from '@/registry/feature'
import { Action } from '@/ui/Action'
import { useDialog } from '@/ui/dialogs'
import { FormDialog } from '@/ui/FormDialog'
import { common } from '@/ui/texts'
import { texts } from './texts'

function DeleteDialog({ resource, onClose }: ResourceProps & { onClose: () => void }) {
  const t = useTexts(texts)
  const path = useResourcePath(resource)
  const link = useLink()
  const navigate = useNavigate()
  const deploy = useDeploy()
  const destroyable = useKindInfo(resource.kind)?.destroyable && resource.status.existence === 'present'
  const [mode, setMode] = useState<'forget' | 'destroy'>('forget')

  async function submit() {
    if (mode === 'destroy') return void deploy(resource, { destroy: true })
    await api
      .DELETE('/tenants/{tenant}/{kind}/{name}', {
        params: { path, query: { mode }, header: ifMatch(resource.revision) },
      })
      .catch(unlessDoneAlready)
    await navigate(link(resource.kind))
  }
  return (
    <FormDialog
      title={t.deleteTitle(resource.name)}
      submitLabel={mode === 'destroy' ? t.showPlan : t.forget}
      danger
      onSubmit={submit}
      onClose={onClose}
    >
      {destroyable ? (
        <Radio.Group vertical value={mode} onChange={(event) => setMode(event.target.value)}>
          {(['forget', 'destroy'] as const).map((choice) => (
            <Radio key={choice} value={choice}>
              <strong>{t[choice]}</strong>
              <div className="quiet">{t[`${choice}Hint`]}</div>
            </Radio>
          ))}
        </Radio.Group>
      ) : (
        t.forgetHint
      )}
    </FormDialog>
  )
}

export function DeleteButton({ resource }: ResourceProps) {
  const c = useTexts(common)
  const open = useDialog()
  return (
    <Action
      needs="operator"
      disabledBecause={resource.status.activeDeployment && c.busy}
      onClick={() => open((close) => <DeleteDialog resource={resource} onClose={close} />)}
    >
      {c.delete}
    </Action>
  )
}
