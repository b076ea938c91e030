import { App } from 'antd'
import { isDoneAlready, problemsOf } from '@/api/errors'
import { useTexts } from '@/i18n'
import { ErrorNotice } from './Problems'
import { common, texts } from './texts'

/** Reports the failure of a button that has no form to show it in. */
export function useShowError() {
  const t = useTexts(texts)
  const c = useTexts(common)
  const { message, modal } = App.useApp()
  return (error: unknown) => {
    if (isDoneAlready(error)) return void message.success(problemsOf(error)[0]?.message)
    modal.error({
      title: t.failed,
      icon: null,
      width: 600,
      okText: c.close,
      content: <ErrorNotice error={error} />,
    })
  }
}
