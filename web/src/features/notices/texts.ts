import { defineTexts } from '@/i18n'

export const texts = defineTexts({
  notices: ['Notices', '通知'],
  description: ['Where this tenant is told about what needs a person.', '需要人工处理的事项将通知到以下渠道。'],
  add: ['Add a channel', '添加渠道'],
  empty: ['No notices are sent yet.', '尚未配置任何通知渠道。'],
  suspended: ['Suspended', '已暂停'],
  events: ['Events', '事件'],
  eventsHint: ['With none chosen, all are sent.', '不选择则发送全部事件。'],
  language: ['Language', '语言'],
  url: ['Webhook address', 'Webhook 地址'],
  secret: ['Signing secret', '签名密钥'],
  ownSecret: [
    'Of your choosing. The receiver checks each message’s signature with it.',
    '自行设定，接收方用它校验每条消息的签名。',
  ],
  robotSecret: ['The robot’s, if it has one.', '如果机器人开启了加签，请填写其密钥。'],
  mailServer: ['Mail server', '邮件服务器'],
  mailServerHint: [
    'As in smtp://mail.example.com:587, or smtps:// for TLS from the start.',
    '例如 smtp://mail.example.com:587；如需全程 TLS，请使用 smtps://。',
  ],
  from: ['Sender', '发件人'],
  to: ['Recipients', '收件人'],
  toHint: ['Type an address, and press Enter.', '每输入一个邮箱地址，按一次回车。'],
  username: ['User name', '用户名'],
  usernameHint: ['Empty if the server needs no sign-in.', '服务器无需登录时请留空。'],
  password: ['Password', '密码'],
  stored: ['Stored, and never shown. Leave it empty to keep it.', '已保存且不会显示。留空则保持不变。'],
  clearSecret: ['Stop signing', '不再签名'],
  lastDelivery: ['Last delivery', '最近一次发送'],
  delivered: ['Delivered', '已送达'],
  failed: ['Failed', '发送失败'],
  test: ['Send a test', '发送测试消息'],
  tested: ['The test message was delivered.', '测试消息已送达。'],
  deleteHint: ['Nothing more is sent to it.', '此后将不再向该渠道发送通知。'],
  nameTaken: ['A channel of this name exists.', '已存在同名的渠道。'],
})

export const channelTypes = defineTexts({
  webhook: ['Signed webhook', '带签名的 Webhook'],
  dingtalk: ['DingTalk', '钉钉'],
  feishu: ['Feishu', '飞书'],
  wecom: ['WeCom', '企业微信'],
  slack: ['Slack', 'Slack'],
  email: ['E-mail', '邮件'],
})

export const eventNames = defineTexts({
  deploymentSucceeded: ['A deployment succeeded', '部署成功'],
  deploymentCanceled: ['A deployment was canceled', '部署已取消'],
  deploymentFailed: ['A deployment failed', '部署失败'],
  approvalWanted: ['Approval is wanted', '等待审批'],
  approvalGiven: ['A request was approved', '申请已批准'],
  approvalRejected: ['A request was rejected', '申请被驳回'],
  approvalLapsed: ['A request lapsed', '申请已失效'],
  operatorNeeded: ['A deployment waits for an operator', '部署等待人工操作'],
  drift: ['Drift', '配置漂移'],
  endingSoon: ['A Tensorboard or a token is about to end', 'Tensorboard 或令牌即将到期'],
  timetableSkipped: ['A timetable was skipped', '定时任务被跳过'],
  queueStarved: ['A queue is starved', '队列资源不足'],
  queueIdle: ['A queue is idle', '队列闲置'],
})
