model.no_credit:
  zh: "模型账户的余额用完了，这条消息没处理完。请管理员充值后再发一次；卡片上的按钮照常可用。"
  en: "The model account is out of credit, so I could not finish this. Ask an admin to top it up, then send it again. Buttons on cards still work."
model.bad_key:
  zh: "模型服务不接受现在的密钥，这条消息没处理完。请管理员检查模型配置里的 api_key；卡片上的按钮照常可用。"
  en: "The model provider refused our API key, so I could not finish this. Ask an admin to check api_key in the model settings. Buttons on cards still work."
model.moderation:
  zh: "这次的内容被模型服务的内容审核拦下了，可能是你的消息，也可能是查到的资料。换个说法或缩小范围再试一次。"
  en: "The model provider's content check blocked this, because of either your message or something I looked up. Try other words or a narrower request."
model.overflow:
  zh: "内容太长，模型一次读不下。请拆成几条发，或缩小范围；如果总是这样，请管理员调大模型的上下文长度。"
  en: "This is more than the model can read at once. Split it up or narrow it down. If it keeps happening, ask an admin for a model with a larger context."
model.unavailable:
  zh: "模型服务暂时连不上或太忙，这条消息没处理完。请过一会儿再发一次；卡片上的按钮照常可用。"
  en: "The model is busy or cannot be reached, so I could not finish this. Please send it again in a moment. Buttons on cards still work."
model.bad_reply:
  zh: "模型这次没给出能用的回答。请再发一次，或换个说法。"
  en: "The model gave no usable answer this time. Please send it again, or put it another way."
model.rejected:
  zh: "模型服务拒绝了这次请求，多半是配置有误。请管理员查看日志，核对模型名称和地址；卡片上的按钮照常可用。"
  en: "The model provider refused the request, most likely over a setting. Ask an admin to read the log and check the model's name and address. Buttons on cards still work."
