import { useMutation } from '@tanstack/react-query'
import { Button, Form, Input } from 'antd'
import { useRef, type ReactNode } from 'react'
import { ApiError, unlessDoneAlready } from '@/api/errors'
import { useTexts } from '@/i18n'
import { Action, type ActionProps } from './Action'
import { Dialog } from './Dialog'
import { Field } from './Field'
import { DeletedNotice } from './ItemForm'
import { ErrorNotice } from './Problems'
import { common, texts } from './texts'

interface FormDialogProps extends Pick<ActionProps, 'needs' | 'disabledBecause' | 'danger'> {
  title: string
  submitLabel?: string
  width?: number
  /** What it throws is shown. */
  onSubmit: () => Promise<unknown>
  /** Called once onSubmit has resolved, unless with false. */
  onClose?: () => void
  /** Takes the place of onClose when the person gives up. */
  onCancel?: () => void
  children: ReactNode
}

/** Ant Design would leave the keyboard on the button that closes the dialog. */
function focusFirstField(fields: HTMLElement | null) {
  if (fields?.contains(document.activeElement)) return
  fields?.querySelector<HTMLElement>(':is(input, textarea):enabled:not([type=radio]:not(:checked))')?.focus()
}

/** A dialog that makes one write: a form, or a question. */
export function FormDialog({
  title,
  submitLabel,
  width,
  onSubmit,
  onClose,
  onCancel = onClose,
  disabledBecause,
  children,
  ...action
}: FormDialogProps) {
  const c = useTexts(common)
  const fields = useRef<HTMLDivElement>(null)
  const write = useMutation({
    mutationFn: () => onSubmit().catch(unlessDoneAlready),
    onSuccess: (result) => result !== false && onClose?.(),
  })
  // After a lost reply the page shows the write's own effects, such as a name that is now taken. They must not bar a repeat.
  const mayHaveActed = write.error instanceof ApiError && write.error.unanswered
  // The button is drawn as busy a moment later, and a second Enter can come before that.
  const writing = useRef(false)
  function submit() {
    if (writing.current) return
    writing.current = true
    write.mutate(undefined, { onSettled: () => (writing.current = false) })
  }
  return (
    <Dialog
      title={title}
      width={width}
      onCancel={() => onCancel?.()}
      afterOpenChange={() => focusFirstField(fields.current)}
    >
      <Form layout="vertical" className="stack" style={{ marginTop: 16 }} onFinish={submit}>
        {!mayHaveActed && <DeletedNotice />}
        <div ref={fields}>{children}</div>
        <div className="dialog-foot">
          <ErrorNotice error={write.error} />
          <div className="row" style={{ justifyContent: 'end' }}>
            <Button onClick={() => onCancel?.()}>{c.cancel}</Button>
            <Action
              type="primary"
              htmlType="submit"
              loading={write.isPending}
              disabledBecause={!mayHaveActed && disabledBecause}
              {...action}
            >
              {submitLabel ?? c.ok}
            </Action>
          </div>
        </div>
      </Form>
    </Dialog>
  )
}

/** Asks for a name to be typed, before something that cannot be taken back. */
export function ConfirmName({
  name,
  value,
  onChange,
}: {
  name: string
  value: string
  onChange: (typed: string) => void
}) {
  return (
    <Field label={useTexts(texts).typeName(name)}>
      <Input autoComplete="off" value={value} onChange={(event) => onChange(event.target.value.trim())} />
    </Field>
  )
}
