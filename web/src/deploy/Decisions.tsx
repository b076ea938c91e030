import { useState } from 'react'
import { hasCode } from '@/api/errors'
import type { Approval } from '@/api/schema'
import type { Role } from '@/api/session'
import { useTexts } from '@/i18n'
import { Action } from '@/ui/Action'
import { useDialog } from '@/ui/dialogs'
import { FormDialog } from '@/ui/FormDialog'
import { OverrideChoice } from './Freezes'
import { ReasonField } from './ReasonField'
import { texts } from './texts'

type Decision = 'approve' | 'reject' | 'cancel'

interface DecisionActionsProps {
  /** What is decided on, for the dialog's title. */
  name: string
  awaitsApproval: boolean
  /** It is the person's own request, which they may cancel but not approve. */
  own: boolean
  cancelLabel: string
  needsToCancel: Role | undefined
  onApprove: (approval: Approval) => Promise<unknown>
  onCancel: (body: { reason?: string }) => Promise<unknown>
}

/** The buttons that approve, reject or cancel a deployment or a change set. */
export function DecisionActions(props: DecisionActionsProps) {
  const { name, awaitsApproval, own, cancelLabel, needsToCancel, onApprove, onCancel } = props
  const t = useTexts(texts)
  const open = useDialog()
  const labels = { approve: t.approve, reject: t.reject, cancel: cancelLabel }
  const ask = (decision: Decision) =>
    open((close) => (
      <DecisionDialog
        decision={decision}
        label={labels[decision]}
        name={name}
        begun={!awaitsApproval}
        send={decision === 'approve' ? onApprove : ({ reason }) => onCancel({ reason })}
        onClose={close}
      />
    ))
  const refusal = awaitsApproval && !own ? 'reject' : 'cancel'
  return (
    <>
      <Action needs={needsToCancel} danger onClick={() => ask(refusal)}>
        {labels[refusal]}
      </Action>
      {awaitsApproval && (
        <Action needs="operator" type="primary" disabledBecause={own && t.ownRequest} onClick={() => ask('approve')}>
          {t.approve}
        </Action>
      )}
    </>
  )
}

interface DecisionDialogProps {
  decision: Decision
  /** The decision in words, and what it is about. */
  label: string
  name: string
  /** It no longer awaits approval, so a cancel may find steps under way. */
  begun: boolean
  send: (approval: Approval) => Promise<unknown>
  onClose: () => void
}

/** Asks for a decision's reason, and sends it. */
function DecisionDialog({ decision, label, name, begun, send, onClose }: DecisionDialogProps) {
  const t = useTexts(texts)
  const [reason, setReason] = useState('')
  const [frozen, setFrozen] = useState(false)
  const [overrideFreeze, setOverrideFreeze] = useState(false)
  const submit = () =>
    send({ reason, overrideFreeze }).catch((error) => {
      if (hasCode(error, 'frozen')) setFrozen(true)
      throw error
    })
  return (
    <FormDialog
      title={`${label} · ${name}`}
      submitLabel={label}
      danger={decision !== 'approve'}
      disabledBecause={overrideFreeze && !reason.trim() && t.reasonNeeded}
      onSubmit={submit}
      onClose={onClose}
    >
      {begun && <p>{t.cancelHint}</p>}
      <ReasonField value={reason} onChange={setReason} />
      {frozen && <OverrideChoice value={overrideFreeze} onChange={setOverrideFreeze} />}
    </FormDialog>
  )
}
