import { useMutation } from '@tanstack/react-query'
import { App } from 'antd'
import { useState } from 'react'
import { api } from '@/api/client'
import { hasCode, isError, problemsOf, unlessDoneAlready } from '@/api/errors'
import { useResourcePath } from '@/api/queries'
import type { Problem } from '@/api/schema'
import { useTexts } from '@/i18n'
import type { ResourceProps } from '@/registry/feature'
import { KindFieldNames } from '@/registry/KindFieldNames'
import { Action, type ActionProps } from '@/ui/Action'
import { useDialog } from '@/ui/dialogs'
import { ConfirmName, FormDialog } from '@/ui/FormDialog'
import { Problems } from '@/ui/Problems'
import { common, texts as uiTexts } from '@/ui/texts'
import { useSaveFirst } from '@/ui/unsavedEdits'
import { useShowError } from '@/ui/useShowError'
import { texts } from './texts'

interface LossesProps {
  name: string
  losses: Problem[]
  onConfirm: () => Promise<unknown>
  onClose: () => void
}

function Losses({ name, losses, onConfirm, onClose }: LossesProps) {
  const t = useTexts(texts)
  const u = useTexts(uiTexts)
  const [typed, setTyped] = useState('')
  return (
    <FormDialog
      title={t.pullLoses}
      submitLabel={t.pullAnyway}
      danger
      width={640}
      disabledBecause={typed !== name && u.typeName(name)}
      onSubmit={onConfirm}
      onClose={onClose}
    >
      <Problems problems={losses} />
      <p>{t.pullKeeps}</p>
      <ConfirmName name={name} value={typed} onChange={setTyped} />
    </FormDialog>
  )
}

/** Reads the target into the draft. If that would lose something, it says what and asks first. */
export function PullButton({
  resource,
  scope,
  children,
  ...action
}: ResourceProps & Omit<ActionProps, 'resource'> & { scope?: string }) {
  const t = useTexts(texts)
  const c = useTexts(common)
  const path = useResourcePath(resource)
  const open = useDialog()
  const saveFirst = useSaveFirst()
  const showError = useShowError()
  const { message } = App.useApp()
  const { name, status } = resource

  async function pull(confirm?: string) {
    await api
      .POST('/tenants/{tenant}/{kind}/{name}/pull', { params: { path }, body: { scope, confirm } })
      .catch(unlessDoneAlready)
    void message.success(t.pulled)
  }
  const pulling = useMutation({
    mutationFn: () => pull(),
    onError(error) {
      if (!hasCode(error, 'confirmNeeded')) return showError(error)
      const losses = problemsOf(error).filter((problem) => !isError(problem))
      void open((close) => (
        <KindFieldNames kind={resource.kind}>
          <Losses name={name} losses={losses} onConfirm={() => pull(name)} onClose={close} />
        </KindFieldNames>
      ))
    },
  })
  return (
    <Action
      needs="editor"
      disabledBecause={saveFirst || (status.activeDeployment && c.busy)}
      loading={pulling.isPending}
      onClick={() => pulling.mutate()}
      {...action}
    >
      {children ?? t.pull}
    </Action>
  )
}
