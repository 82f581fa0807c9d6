error.internal:
  zh: 出了点问题，这一步没有做，已有的数据不受影响。请再试一次。
  en: Something went wrong and this step was not done. Nothing was lost. Please try again.
