import { Modal, type ModalProps } from 'antd'
import { useEffect, useState } from 'react'
import { watchWrites } from '@/api/repeats'

/** A modal that is open for as long as it is drawn. A stray click beside it does not close it. */
export function Dialog(props: ModalProps) {
  // Ant Design gives the keyboard back only when a modal closes without being removed.
  const [opener] = useState(document.activeElement as HTMLElement | null)
  useEffect(() => () => opener?.focus(), [opener])
  useEffect(watchWrites, [])
  return <Modal open style={{ top: 48 }} footer={null} mask={{ closable: false }} {...props} />
}
