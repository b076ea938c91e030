import { useMutation } from '@tanstack/react-query'
import { App } from 'antd'
import { useRef, type ReactNode } from 'react'
import { refresh } from '@/api/client'
import { Action, type ActionProps } from './Action'
import { useDialog } from './dialogs'
import { FormDialog } from './FormDialog'
import { useShowError } from './useShowError'

/** The buttons at the end of a table's row, with their text in line with the column's title. */
export function RowActions({ wrap, children }: { wrap?: boolean; children: ReactNode }) {
  return <span style={{ display: 'flex', flexWrap: wrap ? 'wrap' : undefined, marginLeft: -8 }}>{children}</span>
}

export function RowAction(action: ActionProps) {
  return <Action type="link" size="small" {...action} />
}

interface LabelProps extends Pick<ActionProps, 'needs' | 'disabledBecause'> {
  label: string
}

interface ConfirmActionProps extends LabelProps {
  question: string
  consequence: string
  onConfirm: () => Promise<unknown>
  /** False for something that loses nothing. */
  danger?: boolean
}

/** Deletes or ends something, after asking. */
export function ConfirmAction({
  label,
  question,
  consequence,
  onConfirm,
  danger = true,
  ...action
}: ConfirmActionProps) {
  const open = useDialog()
  const ask = () =>
    open((close) => (
      <FormDialog danger={danger} title={question} submitLabel={label} onSubmit={onConfirm} onClose={close}>
        {consequence}
      </FormDialog>
    ))
  return (
    <RowAction {...action} onClick={ask}>
      {label}
    </RowAction>
  )
}

const readingSeconds = 6

/** Runs a test that resolves with what to say, and shows its outcome. */
export function useTest<Subject = void>(test: (subject: Subject) => Promise<string>) {
  const { message } = App.useApp()
  const showError = useShowError()
  return useMutation({
    mutationFn: test,
    onSuccess: (outcome) => void message.success(outcome, readingSeconds),
    onError(error) {
      showError(error)
      void refresh() // The server may have recorded the failure.
    },
  })
}

interface TestActionProps extends LabelProps {
  onTest: () => Promise<string>
  /** The test reaches people, so a click does not repeat it while its success is still shown. */
  sends?: boolean
}

export function TestAction({ label, onTest, sends, ...action }: TestActionProps) {
  const testing = useTest(onTest)
  const restsUntil = useRef(0)
  function test() {
    if (Date.now() < restsUntil.current) return
    // The button is drawn as busy a moment later, and a second Enter can come before that.
    restsUntil.current = Infinity
    testing.mutate(undefined, {
      onSettled: (_, error) => (restsUntil.current = sends && !error ? Date.now() + readingSeconds * 1000 : 0),
    })
  }
  return (
    <RowAction {...action} loading={testing.isPending} onClick={test}>
      {label}
    </RowAction>
  )
}
