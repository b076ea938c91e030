import { defineTexts } from '@/i18n'

export const patternTexts = defineTexts({
  resources: ['Resources', '资源'],
  hint: [
    'Choose a resource, or a connection for all that uses it. You can also type a pattern, such as yarn-clusters/prod-*.',
    '选择资源，或选择连接以涵盖使用它的所有资源。也可以使用通配符，例如 yarn-clusters/prod-*。',
  ],
})
