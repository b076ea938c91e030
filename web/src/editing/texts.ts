import { defineTexts } from '@/i18n'

export const texts = defineTexts({
  leaveTitle: ['Discard unsaved edits?', '放弃未保存的修改？'],
  leaveBody: ['What you changed here has not been saved.', '您在此处的修改尚未保存。'],
  discard: ['Discard', '放弃修改'],
  keepEditing: ['Keep editing', '继续编辑'],
  conflictTitle: ['Someone else saved first', '他人已先保存'],
  conflictBody: [
    (revision: number) =>
      `Revision ${revision} was saved while you were editing. Saving now keeps both sets of changes. Where you both changed a value, choose one; theirs stays in the history either way.`,
    (revision: number) =>
      `您编辑期间，他人已保存版本 ${revision}。现在保存将合并双方的修改。双方都改过的值请选择其一；对方的版本始终保留在历史中。`,
  ],
  savedAlready: ['This has been saved already', '此修改已保存'],
  sameValues: [
    (revision: number) => `Revision ${revision} has the same values as yours. Only their order may differ.`,
    (revision: number) => `版本 ${revision} 的取值与您的相同，仅顺序可能不同。`,
  ],
  settingChanged: [
    'This was changed while you were editing. Saving yours replaces their values below.',
    '您编辑期间，此项已被他人修改。保存您的版本将覆盖下列对方的值。',
  ],
  settingLooksSame: [
    'What is stored matches your form, either because your last save arrived or because someone else saved. Secrets cannot be compared, so yours would replace the stored one.',
    '已保存的内容与您的表单一致：可能是您上次的保存已经送达，也可能是他人保存过。机密字段无法比较，保存您的版本将替换已保存的值。',
  ],
  settingDeleted: [
    'This was deleted while you were editing. Saving yours makes it again.',
    '您编辑期间，此项已被他人删除。保存您的版本将重新创建它。',
  ],
  doNotSave: ['Keep theirs', '保留对方的版本'],
  saveMine: ['Save yours instead', '改用您的版本'],
  field: ['Field', '字段'],
  base: ['Before', '修改前'],
  theirs: ['Theirs', '对方的版本'],
  mine: ['Yours', '您的版本'],
  unchanged: ['Unchanged', '未修改'],
  chooseFirst: ['Choose a value wherever you both changed it.', '请先为双方都修改过的字段选择取值。'],
  saveBoth: ['Save both', '合并保存'],
  downloadMine: ['Download yours', '下载您的版本'],
  secret: ['(secret)', '（密文）'],
  secretKept: ['Stored. Leave empty to keep it.', '已保存，留空则保持不变。'],
  secretCleared: ['Will be cleared', '保存后将清除'],
  clearSecret: ['Clear', '清除'],
  createOnly: ['Cannot be changed after creation.', '创建后不可修改。'],
  byDefault: [(value: string) => `Default: ${value}`, (value: string) => `默认：${value}`],
  range: [
    (min: string, max: string) => `From ${min} to ${max}.`,
    (min: string, max: string) => `取值范围 ${min} 至 ${max}。`,
  ],
  key: ['Key', '键'],
  listHint: ['Type a value, then press Enter', '输入后按回车添加'],
  full: ['No more can be added.', '已达数量上限。'],
  keyNeeded: ['Type a key that is not in the list yet.', '请输入尚未存在的键。'],
})
