# {share:pct} 这样的占位符由 locale.py 填入。各语言的消息键完全一致。
conventions:
  locale: zh_CN
  tag: zh-Hans
  sentence_joiner: ""
  quotes: [“, ”]
  condition_joiner: "，且"
  first_font: Report SC
  # 消息里一律写通用名称；各行业的惯用名称在此替换，全篇一致。
  field_names:
    fraud: &blocking {召回率: 检出率, 精确率: 拦截准确率, 误报: 误拦}
    spam: *blocking
    screening: &clinical {召回率: 灵敏度, 精确率: 阳性预测值, "ROC AUC ": C 统计量}
    diagnosis: *clinical
    credit: {召回率: 检出率, 精确率: 拒绝准确率, 误报: 误拒, 标记率: 拒绝率}
    quality: {召回率: 检出率, 精确率: 剔除准确率, 误报: 误剔}
    moderation: {召回率: 检出率, 精确率: 删除准确率, 误报: 误删}
verdicts:
  pass: 通过
  warn: 通过，但有警告
  inconclusive: 证据不足
  fail: 不通过
  aimless_pass: 未设目标
  aimless_warn: 未设目标，有警告
  pending_pass: "暂未发现问题"
  pending_warn: "暂无不通过项，但有警告"
statuses:
  pass: 达标
  warn: 警告
  inconclusive: 证据不足
  fail: 未达标
  waived: 已豁免
  skipped: 未检查
  pending: 待定
  in_doubt: "达标但存疑"
  met_unproven: "达标，待证实"
  missed_in_real_use: 实际业务中未达标
  close_in_real_use: 实际业务中处于临界
  missed_on_test: 测试中未达标
  by_chance: "未达到，但可能只是偶然"
sections:
  contents: 目录
  checklist: 验收要求与检查清单
  matrix: 混淆矩阵
  metrics: 评估指标
  classes: 各类别表现
  costs: 代价
  discovery: 薄弱环节
  threshold: 阈值建议
  hand_over: 转人工
  scores: 分数质量
  bands: 分数分档
  benefit: 校准与净获益
  stability: 分数是否漂移
  fairness: 公平性
  slices: 分组表现
  comparisons: 对比与趋势
  data: 数据说明
  appendix: 附录
  provenance: 溯源与签批
  options: "建议的改动"
  annotators: "标注一致性"
  proxy: "代理标签可信吗"
  answers: "判定情况"
  annex: "附件：供审计人员存档"
terms:
  rose: 升至
  fell: 降至
  counted: "{n:count} {unit}{what}"
  positives: "{n:positives}"
  of_class: "{n:count} {unit}{name:label}{noun}"
  undefined: 无法计算
  never: 不作任何标记
  range: "{low} 至 {high}"
  points: "{amount} 分"
  percentage_points: "{amount} 个百分点"
  share_points: "{n:num} 个百分点"
  more: "另外 {n:count} 个"
  in_checklist: "见“验收要求与检查清单”"
  in_json: "见完整的审计结果"
  workload: "团队的工作量"
  instead_of: "从 {before} 变为 {after}"
  as_today: "仍为 {after}"
  today: 当前
  advised: 建议
  alternative: 备选
  flag_all: "{flag_all}"
  flag_none: "{flag_none}"
  one_answer: 一律判为最划算的那一类
  hand_over_all: 全部转人工
  best_threshold: 最佳单一阈值
  test: 测试数据
  train: 训练数据
  validation: 验证数据
  previous: 上期数据
  test_labels: 测试标签
  train_labels: 训练标签
  validation_labels: 验证标签
  previous_labels: 上期标签
  fraud: 反欺诈
  spam: 垃圾信息过滤
  screening: 疾病筛查
  diagnosis: 疾病确诊
  recommendation: 推荐
  churn: 客户流失
  balanced: 两类错误并重
  reference: 基准数据
  credit: 信贷
  quality: 质量检验
  moderation: 内容审核
  routing: 工单分派
  not_set: 未设定
  other_answer: "一律给出无需复核且代价最低的答案"
  sources: "个来源"
  clause_joiner: "；"
table:
  metric: 指标
  meaning: 含义
  value: 数值
  interval: "{confidence:pct} 可能范围"
  required: 要求
  status: 结果
  note: 说明
  baseline: 基线
  cases: 样本数
  class: 类别
  cost: 代价
  total_cost: 总代价
  outcome: 判定结果
  threshold: 阈值
  period: 时段
  edition: 期次
  source: 行数
  amount: "样本数"
  all_cases: "样本数"
undefined:
  too_few_in_slices: 各分组都缺少所需的样本
  too_small: 样本太少，不予显示
  no_pair: 各群体或参照组缺少所需的样本
  no_reference: 没有样本足够的参照组
  reference_lacks_cases: 参照组没有这类样本
  reference_never_favoured: 参照组从未获得有利结果
  is_reference: 本组即参照组
  nothing_flagged: 模型从未判出这一类
  everything_flagged: 模型标记了全部样本
  no_positive_cases: 数据中没有这一类的样本
  no_negative_cases: 数据中没有其他类别的样本
  class_absent: 这一类既未出现，也未被判出
  no_cases: 没有样本
  one_true_class: 所有样本同属一类
  one_answer: 模型对所有样本的判断都相同
  too_few_cases: 有类别不足两例
  nothing_at_stake: 涉及金额不为正数
  handed_over: 计算所需的样本都转了人工，模型没有作出判断
  passed_only: 被标记样本的结果未知
  whole_only: 只针对整体和当前模型计算
  no_baseline: 没有可供比较的基准分数
  separated: 分数把两类完全分开，不存在有限的最优拟合值
  one_score: 所有样本的分数都相同
  nothing_promised: 所有概率都为 0
  no_usable_rows: 这些行都没有可用的答案
  no_score: 模型没有分数
  no_positive_class: 未指定正类
  not_of_option: "这种判法算不出该指标"
  one_vote: "所有标注完全相同"
  pending: "实际结果尚未产生"
  divides_by_zero: "公式在此处的除数为零"
  no_real_value: "公式在此处得不到实数"
  no_previous: "没有上期数据"
  not_of_both: "两者之一算不出该指标"
  no_such_cut: "没有任何阈值能满足该条件"
  cut_flags_all: "该阈值会标记全部样本"
  cut_settles_it: "该阈值下只可能是这一个值"
cells:
  tp: "{unit_alone}被检出"
  fn: "{unit_alone}被漏掉"
  fp: "{unit_alone}被误报"
  tn: "{unit_alone}正确{passed}"
  tn_rest: "{unit_alone}未误判为{positive:label}"
  tp_term: 真正例（TP）
  fn_term: 假负例（FN）
  fp_term: 假正例（FP）
  tn_term: 真负例（TN）
  tp_name: 命中
  fn_name: 漏报
  fp_name: 误报
  tn_name: 正确放行
  really_positive: "实际为{positive:label}"
  really_negative: "实际为{negative:label}"
  really_rest: 实际为其他类别
  said_positive: "模型判为{positive:label}"
  said_negative: "模型判为{negative:label}"
  said_rest: 模型判为其他类别
  said_no_class: 输出无法识别
  said_person: 转人工
  handed: 转人工
  stray: "{unit_alone}按判错计，合计 {total} {outcome}"
  stray_among_rest: "{unit_alone}判错，但未误判为{positive:label}"
  with_strays: "合计 {total} {unit_alone}共 {amount}"
scenarios:
  fraud: {tp: 欺诈被拦截, fp: "正常{noun}受阻", fn: 欺诈得逞, tn: "正常{noun}顺利通过"}
  spam: {tp: "垃圾{noun}被过滤", fp: "正常{noun}未能送达", fn: "垃圾{noun}未被拦下", tn: "正常{noun}顺利送达"}
  screening: {tp: 需要进一步检查的得到转诊, fp: 虚惊一场，多做了检查, fn: 需要进一步检查的被漏掉, tn: 免去了不必要的检查}
  diagnosis: {tp: 需要治疗的得到治疗, fp: 接受了不必要的治疗, fn: 需要治疗的未得到治疗, tn: 免去了不必要的治疗}
  recommendation: {tp: 推荐正合用户心意, fp: 推荐了用户不想要的, fn: 用户想要的未被推荐, tn: 用户不想要的未被推荐}
  churn: {tp: "即将流失的{noun}得到挽留", fp: "不会流失的{noun}白得优惠", fn: "{noun}悄然流失", tn: "不会流失的{noun}未受打扰"}
  credit:
    tp: 会违约的申请被拒绝
    fp: "优质{noun}被拒之门外"
    fn: 获批后违约
    tn: "优质{noun}获得批准"
  quality:
    tp: 次品被剔除
    fp: 合格品被报废或返工
    fn: 次品流到客户手中
    tn: 合格品正常出货
  moderation:
    tp: "违规{noun}被删除"
    fp: "正常{noun}被误删"
    fn: "违规{noun}仍在展示"
    tn: "正常{noun}得以保留"
  routing:
    tp: "{noun}送达正确的团队"
    fp: "{noun}被误派到这里"
    fn: "本该派到这里的{noun}被派往别处"
    tn: "其他团队的{noun}没有被派来"
  balanced: {tp: "该{flag}的已{flag}", fp: "不该{flag}的被{flag}", fn: "该{flag}的未被发现", tn: "不该{flag}的未被{flag}"}

conclusions:
  do_not_rely: 不可采用
  cannot_tell: 暂无法判断
  falls_short: 未达要求
  needs_attention: 需要关注
  keep: 可继续使用
  no_target: 未设目标
  keep_for_now: "暂可继续使用"
  awaiting_outcomes: "等待实际结果"
vocabulary:
  any:
    noun: 样本
    nouns: "{noun}"
    unit: 例
    other_unit: 个
    unit_alone: "{unit}"
    positive_noun: "{positive:label}{noun}"
    positive_nouns: "{positive_noun}"
    clusters: "个{cluster_column:label}分组"
    flag: 标记
    flags: "{flag}"
    flagged: "{flag}"
    passed: 放行
    flag_all: "一律判为{positive:label}"
    flag_none: "一律不判为{positive:label}"
    top_k: k
  fraud: {positive_noun: "欺诈{noun}", flag: 拦截, flag_all: 全部拦截, flag_none: 全部放行}
  spam: {noun: 信息, unit: 条, positive_noun: "垃圾{noun}", flag: 拦截, passed: 送达, flag_all: 全部拦截, flag_none: 完全不过滤}
  screening: {noun: 受检者, unit: 名, unit_alone: 人, flag: 转诊, passed: 排除, flag_all: 全部转诊, flag_none: 一概不转诊}
  diagnosis: {noun: 就诊者, unit: 名, unit_alone: 人, flag: 确诊, passed: 排除, flag_all: 全部治疗, flag_none: 一概不治疗}
  recommendation: {noun: 条目, unit: 个, positive_noun: "用户想要的{noun}", flag: 推荐, passed: 略过, flag_all: 全部推荐, flag_none: 不作推荐}
  churn: {noun: 客户, unit: 位, positive_noun: "流失{noun}", flag: 挽留, passed: 略过, flag_all: 人人发优惠, flag_none: 不作挽留}
  credit:
    noun: 申请人
    nouns: "{noun}"
    unit: 位
    unit_alone: 人
    positive_noun: "违约{noun}"
    positive_nouns: "{positive_noun}"
    flag: 拒绝
    flags: "{flag}"
    flagged: "{flag}"
    passed: 批准
    flag_all: 全部拒绝
    flag_none: 全部批准
  quality:
    noun: 产品
    nouns: "{noun}"
    unit: 件
    positive_noun: 次品
    positive_nouns: "{positive_noun}"
    flag: 剔除
    flags: "{flag}"
    flagged: "{flag}"
    passed: 放行
    flag_all: 全部剔除
    flag_none: 全部放行
  moderation:
    noun: 内容
    nouns: "{noun}"
    unit: 条
    positive_noun: "违规{noun}"
    positive_nouns: "{positive_noun}"
    flag: 删除
    flags: "{flag}"
    flagged: "{flag}"
    passed: 保留
    flag_all: 全部删除
    flag_none: 一概不删
  routing:
    noun: 请求
    nouns: "{noun}"
    unit: 条
    flag: 派出
    flags: "{flag}"
    flagged: "派给{positive:label}"
    passed: 派往别处
    flag_all: "全部派给{positive:label}"
    flag_none: "一律不派给{positive:label}"
cluster_nouns:
  patient: 名就诊者
  customer: 位客户
  client: 位客户
  user: 位用户
  person: 人
  account: 个账户
  household: 户家庭
  hospital: 家医院
  site: 个站点
  session: 次会话
  conversation: 段对话
  document: 份文档
  device: 台设备
  merchant: 家商户
clinical_names:
  recall: 灵敏度
  precision: 阳性预测值
  roc_auc: C 统计量
  calibration_intercept: 校准截距

lead:
  do_not_rely: "此模型不可采用：{news}。"
  doubt: "请暂勿采信本报告的数字：{news}。"
  passed_only: "无法评判阈值是否合适：{news}。"
  cannot_tell: "现在还不能下结论：{news}。"
  falls_short: "模型尚未达标：{news}。"
  fails_check: "有一项必检项未通过：{news}。"
  needs_attention: "已达标，但{news}。"
  needs_attention_without_claim: "需要排查：{news}。"
  keep: "已达标：{news}。"
  keep_without_claim: "{news}。"
  no_target: "{news}。"
  keep_for_now: "暂可继续使用：{news}。"
  needs_attention_unproven: "看来已达标（尚待证实），但{news}。"
  awaiting_outcomes: "实际结果尚未产生，还无法知道模型判得准不准。目前{news}。"
because:
  guessing:
    missed_all: "{n:positives}全部漏掉"
    flags_all: "它不加区分，{flags}了所有{noun}"
    one_answer: "它一律判为{name:label}"
    flags: "效果并不比随机猜测好，{positive_nouns}中有 {caught} 被{flagged}，其余{noun}中也有 {others}"
    worse_flags: "效果还不如随机猜测，{positive_nouns}中只有 {caught} 被{flagged}，其余{noun}中反而有 {others}"
    found: 效果并不比随机猜测好
    worse: 效果还不如随机猜测
    maybe: "仅凭 {n:cases}，看不出它是否强于随机猜测"
    unknown: "这批{noun}同属一类，靠猜也可能得到同样的成绩"
    all_handed_over: "{n:cases}全部转了人工，无从得知模型判得如何"
  dearer: "用它比不用更费钱，每{unit}{noun}的代价约为 {ours:money}，不用模型只需 {theirs:money}"
  dearer_in_real_use: "实际业务中用它比不用更费钱，每{unit}{noun}的代价约为 {ours:money}，不用模型只需 {theirs:money}"
  loses: "就{batch}而言，{baseline:term}的收益反而高出约 {amount:money}"
  may_not_pay: "它的代价可能高于{baseline:term}，而后者无需模型"
  thin: "只有 {counted}，召回率从 {low} 到 {high} 都有可能"
  thin_by_weight: "少数高权重样本代表了大量{noun}，{name:label}的召回率从 {low} 到 {high} 都有可能"
  none_of_class: "数据中没有{name:label}，无从得知模型能否识别"
  all_of_class_handed_over: "{name:label}全部转了人工，无从得知模型能否识别"
  missed: "{clause}，而目标是{bar}"
  missed_in_real_use: "按实际业务的构成，{clause}，而目标是{bar}"
  unproven: "{clause}，但样本太少，不能确认它{bar}"
  unmeasured: "{subject}的目标是{bar}，这批数据却算不出来"
  challenger: "若换用候选模型{name:label}，{batch}可节省约 {amount:money}"
  saves: "与{baseline:term}相比，{batch}可节省约 {amount:money}"
  adjustment: "若{way}，{batch}可节省约 {amount:money}"
  challenger_better: "候选模型{name:label}的{subject}明显更好"
  thin_among_passed: "被{passed}的{noun}中只有 {counted}，不足以作出判断"
  for_now.cases: "{n:cases}"
  for_now.chance: "{clause}，目标为 {bar}，但仅凭 {counted}还不能排除偶然"
  for_now.in_group: "{clause}，目标为 {bar}，差距仍在偶然波动之内"
  for_now.in_real_use: "按实际业务的构成，{clause}，目标为 {bar}，差距仍在偶然波动之内"
  for_now.in_part: "至少有一个分组的样本太少，还不能确认{subject}达标"
  for_now.no_range: "{clause}，目标为 {bar}，但这批数据无法估计偶然波动有多大"
  challenger_at: "若换用候选模型{name:label}并调整其阈值，{batch}可节省约 {amount:money}"
  challenger_better_at: "调整阈值后，候选模型{name:label}的{subject}明显更好"
clauses:
  unmatched_labels: "两份文件的编号写法不一致，{role:term}中有 {share:pct} 的真实结果对不上相应的{noun}"
  selective_labels: "被判为{answer:label}的{noun}只有 {here:pct} 核实过真实结果，其余则有 {elsewhere:pct}"
  selective_labels.passed_only: "只有被{passed}的{noun}才有结果"
  selective_labels.nothing_flagged: "这批{noun}无一被{flagged}，数据中可能只有被{passed}的部分"
  selective_labels.few_listed: "被模型标记的{noun}只有 {share:pct} 出现在标签文件中，标记本身可能阻止了结果发生"
  selective_labels.drops_at_cut: "略未达到阈值的{noun}有 {below:pct} 出现在标签文件中，刚过阈值的却只有 {above:pct}，标记本身可能阻止了结果发生"
  decay: "自{since}以来，{subject}{move}，从 {before:value} 变为 {now:value}"
  score_shift.found: "分数已漂移：{band:label}一档现占 {share_now:pct}，在{role:term}中为 {share_before:pct}"
  score_shift.early: "最新 {cases:cases}的分数已漂移：{band:label}一档占 {share_now:pct}，此前为 {share_before:pct}"
  score_shift.early_flags: "最新 {cases:cases}中有 {rate:pct} 被{flagged}，此前为 {mature_rate:pct}"
  score_shift.early_unusable: "最新的数据中有 {share:pct} 没有有效输出"
  policy_override: "所用的验收标准比上级规则宽松"
  suspect_labels.total: "{label:label}像是合计数，{noun}因此被重复计算"
  suspect_labels.sentinel: "有 {share:pct} 的{noun}标为{label:label}，这像是表示“未标注”的占位符"
  suspect_labels.label_sets: "有些{noun}似乎同时带有多个标签，例如{label:label}"
  suspect_labels.slips: "真实标签中的{labels:labels}像是备注或笔误"
  suspect_labels.scores: 模型的输出像是分数，而不是判定结果
  suspect_labels.coding: "模型输出的是{answers:labels}，真实标签却是{classes:labels}"
  suspect_labels.off_by_one: "模型的输出似乎从{answer:label}起编号，真实标签却从{meant:label}起"
  suspect_labels.challenger: "{name:label}的输出似乎采用了另一种写法，与它的对比不可靠"
  suspect_labels.previous: 上期的输出似乎采用了另一种写法，与上期的对比不可靠
  score_inverted.found: "分数的方向似乎反了，{positive_nouns}的得分反而更低"
  score_inverted.of_class: "{of_class:label}的概率似乎反了，或与别的类别错位"
  dropped_rows.found: "有 {share:pct} 的{noun}因数据缺失未纳入审计"
  dropped_rows.one_class: "{of_class:label}中有 {share:pct} 因数据缺失未纳入审计"
  dropped_rows.no_prediction: "有 {unanswered:cases}已有真实结果却没有预测，共有 {share:pct} 的{noun}未纳入审计"
  dropped_rows.other_source: "{role:term}有 {share:pct} 因数据缺失未被采用"
  train_test_overlap: "受审{noun}中有 {share:pct} 参与过训练，各项成绩都会虚高"
  stale_data.found: "数据止于{last:date}，未必反映模型的现状"
  stale_data.immature: "最新的标签似乎尚未到齐，{since:date}以来的{noun}只有 {newest:pct} 出现在标签文件中，此前为 {earlier:pct}"
  stale_data.labels: "标签止于{last:date}，未必反映模型的现状"
  duplicate_ids.found: "有 {share:pct} 的记录是重复的"
  duplicate_ids.clustered: "这 {rows:cases}来自 {ids:count} {sources}，其中可能有重复计入"
  few_clusters.found: "这些{noun}只来自 {count:count} {clusters}"
  few_clusters.one_class: "{of_class:label}{noun}只来自 {count:count} {clusters}"
  protected_threshold: "阈值因{column:label}而异，分数相同的人可能得到不同的结果"
  fairness_gap: "{comparison}"
  decision_mismatch: "有 {share:pct} 的线上判定未按约定的阈值执行"
  regression.found: "比上期明显退步，{subject}从 {before:value} {moved} {now:value}"
  regression.in_slice: "{where}时比上期明显退步，{fall}"
  regression.slice_only: "{where}时比上期明显退步，{fall}"
  regression.amounts: "{subject}比上期高，从 {before:value} 升至 {now:value}，而错误率基本未变"
  slice_gap.found: "{where}时，{clause}，{in_rest}为 {elsewhere:value}"
  slice_gap.differently: "错误因{grouping:label}而异，{misses_more_name:label}漏掉的更多，{alarms_more_name:label}被误报的更多"
  weak_class: "{clause}"
  weak_group: "{where}时，{fails}"
  low_support: "{smallest:label}只有 {cases:count} 例，按规定至少要 {needed:count} 例"
  low_support.weighted: "少数高权重样本就可能推翻对{smallest:label}的判断"
  threshold_suboptimal.over_capacity: "它{flags}了 {rate:pct} 的{noun}，而团队只能复核 {capacity:pct}"
  threshold_suboptimal.over_max_rate: "有 {rate:pct} 的{noun}转了人工，而团队只能处理 {capacity:pct}"
  threshold_suboptimal.hand_over: 调整转人工的范围会明显更好
  threshold_suboptimal.hand_over_requirement: 调整转人工的范围即可满足一项未达成的目标
  miscalibration.confidence: "平均置信度为 {promised_share:pct}，实际准确率为 {right_share:pct}"
  threshold_suboptimal: 另有明显更好的阈值
  regression.decided_anew: "{subject}为 {now:value}，明显不及上期数据按现行方式重算的 {before:value}"
  regression.beside_change: "分数本身比上期明显退步，{subject}从 {before:value} {moved} {now:value}"
  regression.short: "{subject}为 {now:value}，未达到预期的 {before:value}"
  decay.fall: "{subject}仅{at}一期就从 {before:value} {moved} {now:value}"
  decay.earlier_fall: "{subject}在{at}骤然变差，此后未见恢复：此前为 {before:value}，现为 {now:value}"
  decay.recovering: "{subject}近期虽有好转，目前的 {now:value} 仍不及{since}的 {before:value}"
  little_gain.found: "与无需模型的{baseline:term}相比，它只节省了 {share:pct}"
  little_gain.decides_few: "它只自行处理了 {decided:pct} 的{noun}，其余全靠人工"
  too_good.found: "{cases:cases}无一判错，好得反常，真实答案可能已泄漏给模型"
  too_good.nearly: "它在 {cases:cases}上近乎完美，好得反常，真实答案可能已泄漏给模型"
  miscalibration: "{level}"
  miscalibration.band: "分数段{band:label}的预测风险为 {promised:pct}，实际却为 {observed:pct}"
  regression.slice_mix: "{subject}较上期从 {before:value} {moved} {now:value}，主要原因是较难判断的{noun}（{where}）占比从 {share_before:pct} 升至 {share_now:pct}"
  threshold_suboptimal.over_lately: "自{since}起，{rate:pct} 的{noun}需要人工处理，而团队只能处理 {capacity:pct}"
  decay.unfair: "自{since}起，各群体不再受到同等对待：{where}时，{subject}为 {now:value}"
  decay.in_slice: "自{since}起，{where}时{subject}为 {now:value}"
  target_above_people.found: "{target:pct} 的目标严于人工所达到的 {people:pct}"
  dropped_rows.left_empty: "抽出待核查的{noun}中有 {share:pct} 没有标注"
  selective_labels.not_random: "抽查的{noun}不像是从其所代表的样本中随机抽取的"
  dropped_rows.no_label: "有 {share:pct} 的{noun}未纳入审计，多数是因为没有真实结果"
  dropped_rows.of_sample: "抽查的{noun}中有 {share:pct} 因数据缺失未纳入审计"
statements:
  recognised:
    some: "{of_class:label}的召回率只有 {recall:pct}"
    none: "{of_class:label}全部判错"
  both: "{first}，{second}"
  recall: "{positive_nouns}召回率为 {value}"
  fnr: "{positive_nouns}漏报率为 {value}"
  precision: "被{flagged}的{noun}中有 {value} 确为{positive_noun}"
  fpr: "其余{noun}中有 {value} 被误报"
  flag_rate: "被{flagged}的{noun}占 {value}"
  accuracy: "准确率为 {value}"
  credit: "{approved} 的{noun}获得批准，其中 {bad} 违约"
  passed_only: "{positive_noun}占 {share}，{subject}为 {value}"
  automation_rate: "模型自行处理 {value} 的{noun}"
  top_k_accuracy: "{value} 的{noun}，正确答案在前 {top_k:count} 个答案之中"
  within_one: "{value} 的判断正确或只差一级"
  among_decided: "在模型自行处理的{noun}中，{clause}"
  decided_accuracy: "在模型自行处理的{noun}中，准确率为 {value}"
  on_test: "在测试数据上，{clause}"
  split: "模型自行处理 {share} 的{noun}，其中 {accuracy} 判断正确"
  decides_none: "模型没有自行处理任何{noun}"
  other: "{subject}为 {value}"
  no_recall: "数据中没有{positive_noun}"
  no_precision: "模型一{unit_alone}也没有{flag}"
  in_slice: "{where}时，{clause}"
  in_small_slice: "{subject}明显不达标"
  together: "“{column}”各组合计，{clause}"
  of_class:
    recall: "{name:label}的召回率为 {value}"
    precision: "判为{name:label}的{noun}中有 {value} 判断正确"
    fpr: "其他类别的{noun}中有 {value} 被误判为{name:label}"
    other: "{name:label}的{subject}为 {value}"
  among_passed: "在被{passed}的{noun}中，{clause}"
standing:
  in_parts: "{n:count} 个类别中有 {failed:count} 个的{subject}"
  overall: "总体上{subject}"
  cure_costs: "但这样做，{batch}会多花约 {amount:money}。"
  missed_in_parts: "{n:count} 个类别中共有 {failed:count} 个未达到这项目标。"
  no_target: 目前尚未约定目标，因此无法判定这样的水平是否够用。
  met_by_majority: "它之所以达标，只因 {share:pct} 的{noun}本来就是{name:label}，一律这样回答同样能达标。"
  met_in_vain: 约定的指标虽已达到，却反映不出这个问题。
  met_on_test: "它在测试中达标，但测试数据里{positive_nouns}占 {test:pct}，而实际业务中占 {real:pct}。"
  met_but_check: 各项目标本身均已达到。
  met_unproven:
    doubt: 按这批数据算已达标，但疑点查清之前不能作数。
    few: 按这批数据算已达标，但还不足以证明模型有效。
  missed_unproven:
    doubt: 按这批数据算未达标，但问题可能出在数据上。
    few: 按这批数据算未达标，但也可能只是偶然。
  fails_anyway: 按验收规则，本次审计仍记为不通过。
  also_missed: "此外，{subjects:list}也未达标。"
  all_listed: "完整清单{place}。"
  waived: "{subjects:list}未达标，已豁免至{until:date}。"
  waived_variously: "{subjects:list}未达标，均已豁免，最早的一项于{until:date}到期。"
  borderline: 没有明显未达标的项目，但部分分组处于临界状态。
  trend: "各期依次为：{values}。"
  overrides: "本次审计放宽了上级规则：{changes:list}。"
  overrides_more: "另有 {n:count} 项，{place}"
  missed_on_passed: "就这些{noun}而言，{subjects:list}未达标。"
  met_on_passed: "就这些{noun}而言，已经达标。"
  cures: "{way}即可达到这项目标，无需重新训练。"
  nearly_cures: "{way}可大致达到这项目标，无需重新训练。"
  challenger_cures: "候选模型{name:label}能达到这项目标。"
  challenger_nearly_cures: "候选模型{name:label}勉强达到这项目标。"
  cut_off_unjudged: "本报告未评判阈值本身，各项数字仅针对被{passed}的{noun}。"
  met_on_passed_unproven: "就这些{noun}而言看来已达标，但尚待证实。"
  met_but_check_unproven: "各项目标本身看来已达到，但尚待证实。"
  trend_over_periods: "各时段依次为：{values}。"
  lapse: "未达标源于{span}：此后的 {n:count} 个时段合计已达标。"
  pooled: "本页的合计数字混合了表现好与差的时段，不代表当前水平。"
  pooled_challengers: "本页的合计数字以及与候选模型的比较，混合了表现好与差的时段，未必适用于当前。"
  missed_lately: "“{bar}”的目标只是按全部时段合计才达到，自{since}起已不达标：{clause}。"
  more_missed_lately: "另有 {n:count} 项目标近期也未达到。"
  also_missed_today: "目前{subjects:list}也未达标。"
  may_cure: "{way}或可达到这项目标，但可作依据的已核查{noun}很少。"
  challenger_may_cure: "候选模型{name:label}或可达到这项目标，但可作依据的已核查{noun}很少。"
  eased_check: "放宽了“{title}”检查"
  eased_rules: "放宽或取消了 {n:count} 项规则"
gauges:
  usual_name: "（{name}）"
  result: 结果
  range: 可能范围
  target: 目标
  both_groups: "{column:label}：{group:label}为 {here}，{reference:label}为 {there}"
  more: "另有 {n:count} 项要求，{place}。"
  on_test: "测试中为 {value}"
  worst_slice: "“{column}”中此项最差的一组：{name:label}"
  worst_large_slice: "“{column}”中样本足够且此项最差的一组：{name:label}"
  small_slice: "“{column}”中样本很少的一组"
  together: "“{column}”各组合计"
  worst_class: "此项最差的类别"
  of_class:
    recall: "{name:label}的召回率"
    precision: "{name:label}的精确率"
    other: "{name:label}的{subject}"
  among_decided: 仅计模型自行处理的部分
money:
  these: "这 {n:cases}"
  weighted: "这 {n:cases}（按权重计）"
  in_real_use: "实际业务中每 {n:cases}"
  title: "{batch}的代价"
  dated: "{batch}的代价（{first:date}至{last:date}）"
  today: 当前模型
  no_model: "不用模型：{baseline:term}"
  hand_over: 按建议转人工
  other_hand_over: "按备选方案转人工"
  challenger: "候选模型{name:label}"
  gain: "收益 {amount:money}"
  about: "约 {amount:money}"
  gain_about: "收益约 {amount:money}"
  saves: "{batch}可节省约 {saving:money}（可能范围 {low:money} 至 {high:money}）。"
  may_save: "{batch}可节省约 {saving:money}，但也可能只是偶然（{low:money} 至 {high:money}）。"
  costs: "{batch}的代价会增加约 {saving:money}。"
  same: "{batch}的代价不变。"
  threshold: "采用建议阈值"
  expected_loss: "按预期损失（建议）"
  by_label: "各标签单独设阈值"
  challenger_at: "候选模型{name:label}（阈值 {to:cut}）"
  by_cost: "按预期代价判定"
  before_fees: "{name}（不含调用费用）"
  challenger_handing: "候选模型{name:label}（另设转人工范围）"
commentary:
  heading: 作者评述
  on_section: "作者评述：{section}"
  not_computed: 以下是作者本人撰写的文字，未经计算或核对。
  pointer: 作者评述见后页。
  sign_off: 签批意见
  sign_off_pointer: 签批意见见后页。
  beside: "计算得出的结论是“{stamp}”。以下意见按配置文件记录，不改变该结论。"
  role: 角色
  name: 姓名
  awaited: 待定
  predates: "{decision}（签批日期早于本报告，不涵盖本报告的数据）"
  undated: "{decision}（未注明日期，未必涵盖本报告的数据）"
  changed: "作者评述已改变：{sections:labels}。"
about:
  heading: 审计说明
  title: 标题
  untitled: 模型审计
  see: 见“审计说明”
  pointer: 作者的其他说明见“审计说明”。
  pointer_named: "{names:list}：见“审计说明”。"
summary:
  short_form: 这是简要版。其余章节见 HTML 和 PDF 报告，全部数据见 report.json。
  heading: "{title}：{stamp}"
  verdict: "验收结果：{verdict}"
  on_test: 在测试数据上：
  on_test_by_weight: "在测试数据上（按权重计）："
  counted_by_weight: "按权重计："
  wrong: 错在哪里？
  wrong_and_cost: 错在哪里，代价多大？
  sure: 结论有多可靠？
  to_do: 下一步怎么做？
  more_to_do: "以上只是最紧要的几步，全部问题和目标{place}。"
  logo: 标志
  audited: "审计日期：{day:date}"
  dates: "数据范围：{first:date}至{last:date}"
  performance: "{clause}。"
  errors: "漏掉 {fn:positives}，误报 {fp:count} {unit_alone}。"
  weighted_errors: "按权重计，漏掉 {fn:positives}，误报 {fp:count} {unit_alone}。"
  by_weight: "以上均为加权计数。"
  no_errors: "这批{noun}全部判对。"
  passed_only: "无从得知被{flagged}的{noun}结果如何，因此无法统计错误。本报告只考察它对其余{noun}的排序能力。"
  narrowed: "缺少风险最高的{noun}，排序能力会显得比实际偏弱。"
  no_errors_decided: "模型自行处理的{noun}全部判对。"
  all_handed_over: 模型没有作出判断，因此也没有错误。
  no_costs: 各类错误的代价尚未设定。
  cost: "{batch}的代价共约 {total:money}。"
  gain: "{batch}的净收益约为 {total:money}。"
  forbidden: "{baseline:term}的代价更低，但{subjects:list}会因此不达标。"
  doubt: 数据的疑点查清之前，本报告的任何数字都可能有误。
  basis: "本次审计共 {n:cases}。"
  basis_positive: "本次审计共 {n:cases}，其中有 {positives:positives}。"
  clustered: "本次审计共 {n:cases}，来自 {count:count} {clusters}；可能范围已考虑同一来源的重复。"
  clustered_positive: "本次审计共 {n:cases}，来自 {count:count} {clusters}，其中有 {positives:positives}；可能范围已考虑同一来源的重复。"
  immature: "另有 {n:count} {unit}较新的{noun}因真实结果尚未揭晓而未计入。"
  dropped: "另有 {n:count} {unit}{noun}因数据缺失或不可用而未计入。"
  cost_range: "就{batch}而言，预期总代价很可能在 {low:money} 至 {high:money} 之间。"
  shortfall: "{subject}未达标，并非偶然。"
  miss_weighs: "代价以分计，并非金额：漏掉一次相当于误报 {ratio:num} 次。"
  alarm_weighs: "代价以分计，并非金额：误报一次相当于漏掉 {ratio:num} 次。"
  firm: 即使考虑偶然波动，也仍然达标。
  close: "结果接近临界：换一批{noun}，达标与否可能不同。"
  close_in_part: "至少有一个类别或分组的样本太少，还不能确认它达标。"
  better: "好于上期（{before}）"
  worse: "不如上期（{before}）"
  at_mix: "按本期构成折算为 {value}"
  shared_classes: 就两期共有的类别而言
  dear_misses: "漏掉的多是大额：按笔数能检出 {cases:pct}，按金额只有 {money:pct}。"
advice:
  lower: "把阈值（分数达到多少就{flag}）从 {today:exact} 降到 {to:exact}。"
  raise: "把阈值（分数达到多少就{flag}）从 {today:exact} 提高到 {to:exact}。"
  set: "改为{flag}模型分数不低于 {to:exact} 的{noun}。"
  approve_under: "批准分数低于 {to:exact} 的{noun}。"
  approve_above: "批准分数高于 {to:exact} 的{noun}。"
  by_loss: "改为{flag}预期损失不低于 {to} 的{noun}（预期损失即模型给出的概率乘以{column:label}）。"
  counts: "检出数{caught_change}，误报数{wrong_change}"
  saves: "{batch}可节省约 {saving:money}（可能范围 {low:money} 至 {high:money}）；届时{counts}。"
  may_save: "{batch}可节省约 {saving:money}，但也可能只是偶然（{low:money} 至 {high:money}）；届时{counts}。"
  costs: "{batch}的代价会增加约 {saving:money}；届时{counts}。"
  same: "{batch}的代价不变；届时{counts}。"
  moves: "就{batch}而言，{subject}将从 {now} 变为 {then}；届时{counts}。"
  meets: "这样，{subjects:list}即可达标。"
  worsens: "但{subjects:list}会因此不达标，或离目标更远。"
  still_misses: "即便如此，{subjects:list}仍不达标。"
  beyond_capacity: "阈值取 {to:cut} 可全部达标，但要{flag} {rate} 的{noun}，而团队只能复核 {capacity:pct}。"
  against_costs: 可见目标与代价相互冲突，请先核对两者是否都设得正确。
  optimistic: 阈值正是用这批数据选出的，以上数字偏乐观。
  target: "{subject}（{value}，目标是{bar}）"
  about_at: "这样，{subjects:list}勉强达标，没有余量。"
  borderline: "{subjects:list}将处于临界状态。"
  gives: "就{batch}而言，届时{counts}。"
  corrected: "阈值是用这批数据选出的，效果偏乐观；总代价已据此修正。"
  before_recalibrating: "{move}（按校准前的分数）。"
  harms: "{name:label}的错误率将从 {today:pct} 升至 {then:pct}"
  fees_more_more: "这只算了错误的代价；其调用费用多约 {fees:money}，合计多花约 {net:money}。"
  fees_more_less: "这只算了错误的代价；其调用费用多约 {fees:money}，合计少花约 {net:money}。"
  fees_less_more: "这只算了错误的代价；其调用费用少约 {fees:money}，合计多花约 {net:money}。"
  fees_less_less: "这只算了错误的代价；其调用费用少约 {fees:money}，合计少花约 {net:money}。"
  harms_all: "错误率将从 {today:pct} 升至 {then:pct}"
  harms_where: "{where}时，{clause}"
  harms_by_adding: "不应有{name:label}标签却被误标的比例将从 {today:pct} 升至 {then:pct}"
  harms_since: "就{since}以来的{noun}而言，{clause}"
  target_in_gloss: "{subject}：{value}，目标为{bar}）"
actions:
  keep: 继续使用，并定期复审。
  worth: "相关损失约 {worth:roughly}。"
  guessing:
    found: 停止采用模型的判定。请模型团队先确认模型和数据没有接错，再重新训练。
    worse: 停止采用模型的判定。请模型团队检查模型或数据中是否有两个标签弄反。
    maybe: 把样本扩大数倍后重新审计，在此之前不要依赖它。
    unknown: 改用各类别齐全的数据重新审计。
    all_handed_over: "检查转人工的规则；待模型能自行处理一部分{noun}后，再做审计。"
  requirement:
    set: 商定模型须达到的水平，下次审计才能明确判定是否合格。
    improve_fn: "请模型团队分析漏掉的{positive_nouns}，补充同类数据后重新训练。在此之前，不要只靠它把关。"
    improve_fp: "请模型团队分析被误报的{noun}，补充同类数据后重新训练。在此之前，处置前先由人工确认。"
    improve_any: 请模型团队分析最常见的错误并重新训练。在此之前，重要的判定须经人工复核。
    no_threshold: 仅靠调整阈值无法同时达到全部目标。
    close: "先扩大样本再审计，不必急于重做模型：{subject}的差距还在偶然波动之内。"
    class: "请模型团队分析{name:label}上的错误，并补充这一类的训练数据。"
    slice: "查明{where}的{noun}有何不同，并补充这一组的训练数据。"
    every_slice: "请模型团队重新训练：差距遍及{column:label}各组，并非个别分组的问题。"
    in_real_use: 请模型团队按实际业务的构成重新调校，并审计新版本；在此之前，不要认定这项目标已经达到。
    fairness: "请模型团队查明是哪些输入或训练标签造成了{column:label}各群体间的差距，并会同合规负责人评估。不要靠给各群体分设阈值来抹平差距。"
    capacity: 扩充复核人手，或放宽某项目标。
    prove: "扩大样本或拉长时段后再审计，以确认{subject}。"
    measure: "改用能算出{subject}的数据重新审计；目前{reason}。"
    lapse: "查明{span}出了什么问题、是否会再次发生。做任何调整之前，先单独评估此后的时段。"
    find_cause: "查明{subject}为何未达标：可能是{nouns}变了、某项输入出了问题，或判定方式已不再合适。"
  costlier_than_baseline:
    found: "重新调校或训练之前，先停用此模型：就{batch}而言，{baseline:term}反而能节省约 {saving:money}。"
    unsure: "扩大样本，确认模型是否划算：就{batch}而言，{baseline:term}反而能节省约 {saving:money}，不过这也可能只是偶然。"
    disagree: "核对代价与目标：按代价算，{baseline:term}比模型更划算，目标却不允许这样做。"
  challenger: "考虑换用{name:label}：它的{subject}明显更好。"
  challenger_cheaper: "可考虑改用{name:label}：调用费用更低，效果至多略差。"
  threshold_suboptimal:
    over_capacity: 扩充复核人手，或改进模型。
    why: "它{flags}了 {rate:pct} 的{noun}，而团队只能复核 {capacity:pct}。"
    over_max_rate: "增加人工处理能力，或改进模型，使其能自行处理更多{noun}。"
    over_max_rate_why: "{rate:pct} 的{noun}转了人工，而团队只能处理 {capacity:pct}。"
    over_lately: "查明近来需要人工处理的{noun}为何增多；再扩充人手，或单独审计这几期以另选阈值。"
    over_lately_why: "自{since}起，这一比例为 {rate:pct}，而团队只能处理 {capacity:pct}。"
  slice_gap:
    differently: "查明{grouping:label}各组的错误类型为何不同，并确认能否接受。"
    found: "查明{where}的{noun}有何不同，并补充这一组的训练数据。"
    own_threshold: "复核{where}时所用的阈值，并查明这一组还有何不同。"
    why: "在这一组，{clause}，{in_rest}为 {elsewhere:value}。"
  regression:
    found: 查明上期以来数据或模型有何变化，再重新训练或回滚。
    in_slice: "查明{where}的{noun}自上期以来有何变化，再重新训练或回滚。"
    there: "在这一组，{fall}。"
    amounts: 先核实单笔金额是否变大，再考虑重新训练。
    why: "按相同的构成，{subject}从 {before:value} 变为 {now:value}。"
    decided_anew_why: "{subject}为 {now:value}，上期数据按现行方式重算为 {before:value}。"
    short_why: "{subject}为 {now:value}，预期为 {before:value}。"
    decided_anew: "查明上期以来{noun}或输入数据有何变化：这次退步并非主动调整所致。"
    beside_change: "查明上期以来{noun}或输入数据有何变化：这次退步并非主动调整所致。"
    short: "查明调整效果为何不及预期：核对{noun}或输入数据是否有变。"
    slice_mix: "查明{where}的{noun}为何增多，并用更多这类样本训练模型。模型在各组内的表现与上期相当。"
    slice_mix_why: "其占比从 {share_before:pct} 升至 {share_now:pct}。"
  decay:
    found: "查明{since}以来{noun}或输入数据发生了什么变化，并用近期数据重新训练。"
    why: "此后{subject}{move}。"
    recovering: "查明近期好转的原因，以及与{since}相比还有哪些不同。"
    fall: "查明{at}{noun}、输入数据或模型发生了什么变化，先解决该问题，再考虑重新训练。"
    fall_why: "{subject}此前为 {before:value}，现为 {now:value}。"
    earlier_fall: "查明{at}{noun}、输入数据或模型发生了什么变化，先解决该问题，再考虑重新训练。"
    earlier_fall_why: "{subject}此前为 {before:value}，现为 {now:value}。"
    unfair: "查明{since}{where}的{noun}有何变化，并请合规部门核查此后的决定；其间由人工复核，各群体标准一致。"
    in_slice: "查明{since}{where}的{noun}有何变化，先从那里的输入数据查起；解决之后再考虑重新训练。"
  score_shift:
    found: "查明是{noun}本身变了，还是某项输入出了问题，并确认阈值是否仍然合适。"
    early: "立即检查模型及其输入，不要等最新{noun}的标签。"
  selective_labels:
    passed_only: "要评判阈值，可随机放行一小部分本该{flag}的{noun}，或从其他渠道获得其结果。"
  weak_group:
    found: "请模型团队排查{where}的 {cases:cases}：核对输入和标签，并补充同类训练数据。"
    why: "在这一组，{fails}。"
  weak_class:
    found: "补充{of_class:label}的训练数据，并核对其标签。"
    why: "{clause}。"
    refusals: "{of_class:label}的错误大多是没有给出有效答案。请查明原因并修正，或将这些{noun}转人工。"
    fell: "{of_class:label}的表现明显不如上期。请查明其间的变化，再重新训练或回滚。"
  low_support:
    to_decide: "至少收集 {counted}，重新审计后再作决定。"
    to_decide_handed_over: "待模型自行处理至少 {counted}后再审计；转人工的不算在内。"
    found: "下次审计前补充{smallest:label}的数据：现有 {cases:count} 例，至少要 {needed:count} 例才能评判这一类。"
    found_handed_over: "下次审计前补充{smallest:label}的数据：模型自行处理的只有 {cases:count} 例，至少要 {needed:count} 例才能评判这一类。"
    weighted: "对权重最高的那部分{noun}多抽样核实，再重新审计。"
    others: "另有 {n:count} 个类别同样样本不足。"
  error_priority:
    found: 商定各类错误的代价，下次审计才能算出损失。
  production_mismatch:
    found: "人手和预算按实际业务的数字安排（{positive_nouns}占 {real:pct}），不要照搬测试结果。"
  switch: "考虑换用{name:label}。"
  failing_that: "若不换模型，{way}也可节省约 {saving:money}；两者不能相加。"
  failing_that_short: "若不换模型，{way}也可节省约 {saving:money}，但不能全部达标；两者不能相加。"
  unknown_prediction.explains: "先不要重新训练：请模型团队查明模型为何给出无效回答，并加以修复。修复前，这些{noun}交由人工处理。"
  unknown_prediction.explains_why: "这类回答如{labels:labels}。"
  worth_since: "按相同的数量和构成折算，该组错误的代价比上期多约 {worth:roughly}。"
  worth_in_group: "若错误率与其余各组持平，可减少约 {worth:roughly} 的代价。"
  review.unfavourable: "在此期间，未判为{favourable:label}的决定应经人工复核，各群体一视同仁。"
  review.flagged: "在此期间，被{flagged}的{noun}应经人工复核，各群体一视同仁。"
  review.fp: "在此期间，这一组中被{flagged}的{noun}应经人工复核。"
  review.fn: "在此期间，这一组中被{passed}的{noun}应经人工复核。"
  review.any: "在此期间，可能损害当事人的决定应经人工复核。"
  little_gain.found: "核算模型的运行费用是否抵得过它省下的钱；若不划算，应改进模型。"
  little_gain.why: "与{baseline:term}相比，它只节省了 {share:pct}。"
  little_gain.decides_few: "先定下模型至少要自行处理多大比例才值得运行，并把它列为目标。"
  little_gain.decides_few_why: "目前它只自行处理了 {decided:pct}。"
  too_good.found: "排查真实答案是否泄漏：输入中是否含有事后才知道的信息，测试样本是否参与过训练，标注是否照抄了模型的输出。"
  too_good.why: "它在 {cases:cases}上近乎完美。"
  miscalibration.level: "请重新校准分数，校准前勿用于定价、拨备等风险估算。"
  miscalibration.replaced: "现有模型停用前，勿将其分数用于定价、拨备等风险估算。"
  miscalibration.still_off: "勿将分数用于定价、拨备等风险估算。本次拟合的校准公式未能消除偏差，请查明原因，并用近期数据重新校准。"
  miscalibration.why: "{level}。"
  switch_at: "考虑换用{name:label}，阈值设为 {to:cut}。"
  switch_handing: "考虑换用{name:label}，并调整转人工的范围：{to}。"
  target_above_people.found: "重新审视 {target:pct} 的目标，或细化标注规范。"
  target_above_people.why: "即便是标注员，以其他人的多数意见为准，也只能做到 {people:pct}。"
  outcomes: "实际结果产生后，再对这批{nouns}做一次评估。"
  policy_override.found: "恢复上级规则，或记录放宽的理由和批准人。"
requirement:
  in_real_use: "以上为测试结果；实际业务中将是 {value}（{range}），并不达标。"
  together: "各组合计为 {value}（{range}），明显未达标。"
  min: "不低于 {min}"
  max: "不高于 {max}"
  min_max: "在 {min} 至 {max} 之间"
  of_class: "{name:label}的{subject}"
  in_slice: "{where}时{subject}"
  each_class: "{subject}（每个类别）"
  each: "{subject}（每个“{column}”）"
  undefined: "无法完整计算：{reason}。"
  bar_inside: 目标值落在可能范围之内，数据增多后结论可能改变。
  bar_inside_part: 至少有一项的可能范围包含目标值，数据增多后结论可能改变。
  needs_interval: 可能范围须全部达标。
  worst: "表中数值取自此项表现最差的{name:label}。"
  worst_large: "表中数值取自样本足够的各组中此项最差的{name:label}。"
  whole: 表中数值为各组合计。
  parts:
    fail: "未达标：{names:list}。"
    inconclusive: "证据不足：{names:list}。"
    warn: "处于临界、可能出于偶然：{names:list}。"
    skipped: "未作评判：{names:list}。"
  more.cases: "{n:cases}"
  more.clustered: "{n:cases}（来自另外 {count:count} {clusters}）"
  more.among: "{cases}（其中约 {among}）"
  more.enough: "再补充约 {cases}，就有 {chance:pct} 的把握得出定论。"
  more.too_close: "结果离目标值太近，无法保证再补多少样本就能得出定论。"
  after_lapse: "如需单独评估此后的时段，请设置 data.test.window。"
waiver:
  held: "豁免至{until:date}：{reason}"
  unused: "有效至{until:date}的豁免本次未用到：{reason}"
  expired: "豁免已于{until:date}到期：{reason}"
checklist:
  settle_first: 暂不处理。先查清数据的疑点，问题可能正出于此。
  more_cases_first: 暂不处理。先扩大样本再审计。
  requirements: 验收要求
  findings: 发现的问题
  cure: 建议：
  passed: "{n:count} 项检查未发出警告："
  skipped: "{n:count} 项未检查："
  because: "{names:list}（{reason}）"
  follow_the_advice: "按首页的建议改动。"
  told_above: "见上文。"
  line: "{title}（{id}）。{text}"
  others_passed: "其余 {n:count} 项检查未发现问题。"
  all_passed: "已运行 {n:count} 项检查，均未发现问题。"
  switched_off: "已关闭的检查：{names:list}。"
  note: "说明"
later:
  fired: "较新版本的 reportgen 发现了此问题（{finding}），具体数字见 report.json。"
  silent: 未发现问题。
  skipped: 本版本无法识别其原因
  cure: 请用生成此结果的版本重新出具报告。
  undefined: 较新版本未能算出此项
  found: "较新的版本发现了一个问题，当前版本无法说明。"
skipped:
  label_sets: 仅适用于单标签任务
  disabled: 已在配置中关闭
  one_class: 只有一个类别
  no_positive_class: 未指定正类
  no_train: 无训练数据
  no_id_join: 未按编号关联标签
  no_costs: 未设定代价
  no_review: 未设复核周期
  no_score: 无单一类别的分数
  no_threshold: 未设阈值
  no_logged_decision: 无判定记录
  no_advice: 无法给出阈值建议
  no_probabilities: 无概率
  no_fairness: 未设公平性分组
  no_production: 未给出实际占比
  no_time: 无日期
  no_slices: 未分组
  score_bands: 分组即分数档位
  no_discover: 未启用自动排查
  nothing_to_search: 没有可排查的列
  no_previous: 无上期数据
  no_id: 无样本编号
  id_is_cluster: 编号即样本来源
  no_clusters: 未指定样本来源
  no_clusters_in_train: 训练数据无来源列
  too_few_cases: 样本太少
  no_hand_over_advice: 无法给出转人工的建议
  passed_only: 被标记样本的结果未知
  no_history: 无历史记录
  no_like_editions: 没有同一模型的往期记录
  no_baseline: 无基准分数
  across_change: "上期按调整前的方式判定，无法比较"
  needs_a_model: "不用模型则无法达标"
  dearer: "模型的代价高于不用模型"
  automation_target: "配置文件已规定自动处理率"
  few_periods: "无历史记录，且样本充足的时段太少"
  no_annotators: "每个样本只有一个标注"
  too_few_votes: "有三人以上标注的样本太少"
  no_target_for_people: "没有可与人工对照的目标"
  pending: "实际结果尚未产生"

matrix:
  really: 实际类别
  said: 模型判为
  no_class: 无法识别
  person: 转人工
  distance: 相差级数
  furthest: 偏差最大的错误
  share: 占实际类别的比例
  of_row: "占本行 {share:pct}"
  pairs: 最常见的错误
  on_page_one: 完整的混淆矩阵见报告首页。
  reading: 每行是一个实际类别，每列是模型的一种判断。对角线上的粗体为判对的样本；颜色越深，占本行的比例越高。
  shares: 每行是一个实际类别，每列是模型的一种判断，数字为占本行的比例。对角线上的粗体为判对的样本。
  too_large: "类别多达 {n:count} 个，完整矩阵无法排印，请见 report.json。"
  strays: "无法识别的输出一律按判错计：计算各项指标和代价时，实际为{positive:label}的计入假负例，实际为{negative:label}的计入假正例。"
  strays_in_what_if: 现状的数字中，无法识别的输出已计入判错的一栏。
  weighted: 样本带有权重，各格数字为权重之和。
shown:
  title: 错误示例
  holds_rows: 本报告含有原始数据中的个案，请只发给有权查看的人。
  not_typical: 这些个案并非随机抽取，未必有代表性。
  cut: 过长的文本在“…”处截断。
  confusion: "实际为{truth:label}，模型判为{predicted:label}：共 {n:cases}。"
  no_label: 无标签
  by:
    cost: "以下是代价最高的 {n:count} {unit_alone}。"
    confidence: "以下是模型最有把握却判错的 {n:count} {unit_alone}。"
    nothing: "没有分数或代价可供排序，以下只是按字符顺序排在最前的 {n:count} {unit_alone}。"
  id: 编号
  score: 分数
  confidence: 置信度
  details: 详情
  named: "{name}：{text}"
metrics_section:
  intro: "可能范围反映抽样的偶然性：它有 {confidence:pct} 的把握包含真实值。基线是一律判为最常见类别{name:label}、概率一律取各类占比时的得分。"
  undefined: "无法计算：{reason}。"
  no_interval: "没有可能范围：{reason}。"
  binned: "不同的分数太多，曲线改用细分箱计算，ROC AUC 的误差不超过 0.0001，其他阈值下的数值为近似值。混淆矩阵及其代价仍是精确值。"
  among_decided: 各项对错比率只计模型自行处理的样本；代价和分数类指标按全部样本计。
production:
  title: "实际业务中（{positive:label}占 {prevalence:pct}）"
  intro: 类别比例变化时，召回率不变，精确率和代价则会随之变化。
  test: 测试数据
  real: 实际业务
  advice: "以上数字均按实际业务的类别比例（{positive:label}占 {prevalence:pct}）和同等样本量折算，图表则是测试数据的原貌。"
  basis: 此处按实际业务的类别比例、同等样本量折算。
  precision: "按实际占比折算，精确率为 {real:pct}，而非 {tested:pct}。"
classes:
  weakest: "共 {n:count} 个类别，以下是召回率最低的 {shown:count} 个。全部类别见 report.json。"
  macro: 宏平均
  weighted: 加权平均
  micro: 微平均
  uneven: 各类别大小不一，宜看宏平均：它对每个类别一视同仁。加权平均和微平均对每个样本一视同仁，结果由大类主导。
  even: "各类别大小相近。宏平均对每个类别一视同仁，另外两种对每个样本一视同仁。"
  never_predicted: "有 {n:count} 个类别模型从未判出（{names:labels}），求平均时其精确率按 0 计。"
  never_true: "模型还给出了{names:labels}，但没有样本真正属于此类。这里的宏平均只计有真实样本的类别；scikit-learn 会把这 {n:count} 个答案按 0 分计入，所以结果更低。"
  among_decided: 样本数按全部样本计，各项比率只计模型自行处理的部分。
  leads.by_count: "召回率偏低的共有 {n:count} 个，其中它的漏报例数最多。"
  leads.by_cost: "召回率偏低的共有 {n:count} 个，其中它的错误代价最高。"
  that_matter: "共 {n:count} 个，下表只列最需关注的 {shown:count} 个。"
  how_to_read: "召回率是该类被找出的比例；精确率是模型给出该答案时判对的比例。"
costs:
  on_test: "以下为测试数据（{positive_nouns}占 {share:pct}）上的代价："
  total: "总代价为 {total:money}（可能范围 {low:money} 至 {high:money}），平均每例 {each:money}。"
  by_weight: "例数均按权重计。"
  misses: "代价主要来自漏报，占错误代价的 {share:pct}。"
  alarms: "代价主要来自误报，占错误代价的 {share:pct}。"
  level: 漏报与误报的总代价相同。
  dearest_class: "{name:label}的代价最高，为 {cost:money}。"
  few_dominate: "仅一例就占错误代价的 {share:pct}，因此总数可能大幅波动。"
  weights: 这里的代价是权重而非金额，只有相对大小有意义。
  each: 每例代价
  from_column: "取自{column:label}"
  model: 当前模型
  advised: 采用建议阈值
  alternative: 采用备选阈值
  flag_all: "{flag_all:cap}"
  flag_none: "{flag_none:cap}"
  one_answer: "一律判为{name:label}"
  hand_over_all: 全部转人工
  by_loss: 按预期损失
  handed: 转人工
  with_reviews: "其中 {reviews:money} 是 {n:cases}转人工的代价。"
  people_right: "这里假定人工判断都正确。"
  people_err: "这里假定人工准确率为 {accuracy:pct}，人工错误与模型错误同等计价。"
  any_wrong_answer: "人工出错时，假定错判为其余各类的可能性相同。"
  prices.assumed: "代价按以下单价计算：{prices:clauses}。"
  prices.fn: "每次漏报 {price}"
  prices.fp: "每次误报 {price}"
  prices.tp: "每次正确检出 {price}"
  prices.tn: "每次正确{passed} {price}"
  prices.review: "每次人工处理 {price}"
  prices.pair: "{truth:label}判为{answer:label} {price}"
  prices.more: "另有 {n:count} 项较小的单价从略"
  prices.unlisted: "其他错误每次 {price}"
  prices.any: "每次出错 {price}"
threshold:
  hold:
    doubt: 数据存疑期间，不建议调整阈值。
    unclear: 没有明显更好的阈值。
    unsafe: 不建议调整阈值：备选阈值在某项要求上表现更差。
    flags_nothing: "不建议调整阈值：最优的阈值等于一律不{flag}，那就用不着模型了。"
    flags_everything: "不建议调整阈值：最优的阈值几乎等于全部{flag}，那就用不着模型了。"
    same: 最优的阈值正是配置中的现行阈值。
    no_skill: 不建议调整阈值：即使取最优值，也不比不用模型更好。
    small: "不建议调整阈值：收益太小，不值得一改。"
    waived: 另有更好的阈值，但这一问题已获豁免。
    few: 另一个阈值看起来更好，但应先扩大样本再作调整。
    second_best: "调整阈值优于现状，但换用候选模型更好。"
    lapse: "这些数字包含已经过去的异常时段，暂不建议据此调整。请先单独评估此后的时段。"
    worse_error: "不建议调整阈值：备选阈值会增加此场景下更严重的那类错误。请先约定各类错误的代价。"
    fall: "这些数字混合了变差前后的时段，暂不建议据此调整。请先单独评估最近的时段。"
    overload: "不建议调整：最近几期团队已超负荷，备选方案还会增加工作量。"
  alternative: "最佳备选阈值为 {to:cut}。"
  why:
    cost_per_case: "在允许的阈值中，它在{source:term}上代价最低。"
    recall: "在允许的阈值中，它在{source:term}上召回率最高。"
    fbeta: "由于未设定代价，取{source:term}上检出与误报最为均衡（F 分数最高）的阈值。"
  keeps: "挑选时只考虑在该数据上满足各项总体要求的阈值，并尽量留出余量。"
  capacity: "它在该数据上的标记率不超过 {rate:pct}，在团队的复核能力之内。"
  replaces: "它对所有样本通用，不再按{column:label}分别设定。"
  ratio_above: "代价只是估计：只要一次漏报的代价超过一次误报的 {low:num} 倍，它就优于现状（按配置为 {today:num} 倍）。"
  ratio_below: "代价只是估计：只要一次漏报的代价低于一次误报的 {high:num} 倍，它就优于现状（按配置为 {today:num} 倍）。"
  ratio_only_above: "只有当一次漏报的代价超过一次误报的 {low:num} 倍时，它才比现状省钱，而按配置为 {today:num} 倍。"
  ratio_only_below: "只有当一次漏报的代价低于一次误报的 {high:num} 倍时，它才比现状省钱，而按配置为 {today:num} 倍。"
  ratio_any: 代价只是估计，但无论漏报与误报的代价之比是多少，它都优于现状。
  logged: 按判定记录
  by: "按{column:label}"
  by_risk: "当前按{column:label}设定的阈值："
  otherwise: "其余 {cut:cut}"
  none:
    one_class: 用于挑选阈值的数据只有一个类别，无法给出建议。
    no_threshold_keeps_all: 没有任何阈值能同时满足全部要求和复核能力。须改进模型，或调整要求。
    needs_full_matrix: 有的要求涉及这个分数无法区分的类别，因此无法给出阈值建议。
    costs_need_full_matrix: 代价取决于判为其余哪一类，而这个分数无法区分它们，因此无法给出阈值建议。
    hand_over_without_aim: 配置中既无代价也无要求，无从挑选转人工的范围。
    hand_over_in_production: 这批数据的类别构成与实际业务不同，因此不给出转人工的建议；请改用实际业务的样本。
    no_hand_over_keeps_all: 没有任何转人工方案能同时满足全部要求和人工处理能力。须改进模型，或调整要求。
  by_loss:
    rule: "分数 × {column:label} ≥ {to}"
    name: 按预期损失
    why: "在允许的预期损失规则中，它在{source:term}上代价最低。"
    saves: "它比最佳单一阈值少花约 {saving:money}（可能范围 {low:money} 至 {high:money}）。"
    not_advised: "也试过按预期损失{flag}；综合代价和各项要求，它并不明显优于单一阈值，故不建议采用。"
    alternative: "最佳备选规则为：{rule}。"
    known: "前提是作判断时已知{column:label}。"
  no_worse: "没有阈值能同时达到全部目标，因此只考虑不使任何目标变差的阈值。"
  chart_on_test: "下图按测试数据的类别比例绘制，与实际使用时不同。"
options:
  paste: "{name}：下次审计时，在配置文件（或继承它的配置）中作如下设置。"
  removes: "null 表示删去该项。"
  no_change: "这一改动无法写进配置文件。请在模型自身的代码中修改，再审计新的结果。"
  names.threshold: "调整阈值"
  names.expected_loss: "按预期损失"
  names.by_label: "各标签单独设阈值"
  names.hand_over: "调整转人工的范围"
  ways.threshold: "调整阈值"
  ways.expected_loss: "改按预期损失{flag}"
  ways.by_label: "为各标签单独设阈值"
  ways.hand_over: "调整转人工的范围"
  missed: "漏报"
  wrong: "误报"
  targets: "达标项数"
  target: "目标"
  after: "改动后"
  met: "{met:count} / {n:count}"
  costs_for: "代价按{batch}计。若阈值是用这批数据选出的，其代价已作相应修正。"
  urged: "建议采用"
  not_urged: "不建议采用"
  why_not.second_best: "优于现状，但不是最佳"
  why_not.other_rule: "另一种规则更可取"
  why_not.unsafe: "在某项目标上更差"
  why_not.unclear: "并非明显更好"
  why_not.unproven: "并非明显更好"
  why_not.small: "收益太小"
  why_not.worse: "明显更差"
  why_not.dearer: "代价更高"
  why_not.same: "与现状相同"
  why_not.no_skill: "不比不用模型更好"
  why_not.flags_nothing: "等于不用模型"
  why_not.flags_everything: "等于不用模型"
  why_not.hands_over_everything: "等于不用模型"
  why_not.more_mistakes: "增加的错误多于省下的人工"
  why_not.protected: "其阈值因受保护群体而异"
  why_not.waived: "相应检查已豁免或关闭"
  why_not.few: "请先处理首页所列事项"
  names.recalibration: "校准分数"
  ways.recalibration: "重新校准分数"
  why_not.not_needed: "仅在把分数当作风险使用时才需要"
  why_not.still_off: "校准后风险仍有偏差"
  why_not.replaced: "模型更换后即无必要"
  why_not.trade_off: "各有得失"
  why_not.harms_class: "在某一类别或分组上差得多"
  why_not.unfair: "对不同群体有明显差别"
  why_not.fees: "调用费用抵消了节省"
  names.by_cost: "按预期代价判定"
  ways.by_cost: "改按预期代价判定"
  why_not.lapse: "应先单独评估最近的时段"
  why_not.worse_error: "会增加更严重的那类错误"
  why_not.fall: "应先单独评估最近的时段"
  why_not.worse_lately: "近来明显变差"
  why_not.overload: "团队已超负荷，还会增加工作量"
  no_margin: "勉强达标，没有余量"
  narrow: "其中 {n:count} 项没有余量"
  advice: "建议"
  too_long: "内容过长，此处从略，请从 HTML 报告中复制。"
  costs_as_counted: "代价按{batch}计。"

rule_change:
  keys.model: "模型"
  keys.threshold: "阈值"
  keys.hand_over: "转人工的范围"
  keys.recalibrate: "分数校准"
  changed: "{keys:list}有变"
  moved: "阈值由 {old:cut} 调为 {new:cut}"
  switched: "模型换为{name:label}"
  advised: "按{since}审计的建议，{what}。"
  own: "{since}审计之后，{what}。"
  went: "{subject}从 {before} 变为 {value}"
  went_likely: "{subject}从 {before} 变为 {value}（可能范围 {range}）"
  no_promise: "{moved}。"
  as_promised: "{moved}，与预期的 {promised} 相符。"
  better: "{moved}，好于预期的 {promised}。"
  short: "{moved}，明显不及预期的 {promised}。"
  same_cases: "两次审计的数据大体相同，效果仍待新数据检验。"
  basis.threshold: "上期数据按现行阈值重算"
  basis.other: "上期数据按现行方式重算"
  previous_anew: "这里的上期数字是{basis}的结果，并非当时的实际表现。"
  previous_as_it_was: "上期仍按调整前的方式判定，两期之差包含了这次调整的影响。"
  unlike: "两期的判定方式不同，不能直接比较。"
  with_change: "含调整的影响"
  quoted: "与上期比较时，用的是{basis}的结果。"
  previous_cut: "上期数字按现行阈值计算。"

people:
  never_err: "人工从不出错"
  have_time: "人手足以承担新增的工作量"
  assumes: "前提是{assumptions}。"
  assuming: "{clause}（假定{assumptions}）"
  accuracy: "代价按人工准确率 {accuracy:pct} 计算。"
  too_much: "{baseline:term}的代价更低，但团队只能处理 {capacity:pct} 的{noun}。"
  never_err_and_have_time: "人工从不出错，且人手足以承担新增的工作量"

refusals:
  lead: "{share:pct} 的{noun}没有得到有效回答，均计为错误，因此{news}"
  answered: "只看有效回答，{clause}。"
  meets_there: "只看有效回答，该项是达标的。"

recalibration:
  formula: "{line}，其中 p 为模型给出的{name:label}概率，q 为校准后的概率"
  do: "请重新校准分数，校准前勿用于定价、拨备等风险估算。供工程师使用的公式：{formula}。"
  same: "所有判定保持不变。"
  same_at: "同时把阈值改为 {to:cut}，所有判定即保持不变。"
  same_if_moved: "同时把各阈值换算到新刻度，所有判定即保持不变。"
  joint_threshold: "校准后，建议的阈值 {old:cut} 相应变为 {to:cut}。"
  joint: "待粘贴的配置已把建议的阈值换算到新刻度。"
  apart: "q 仅用于报告风险；“{way}”这条建议针对的是现有分数。"
  by_loss: "同时把规则改为{rule}：{counts}。"
  other_decisions: "部分判定会随之改变。"
  understated: "实际风险约为预测的 {times} 倍"
  overstated: "实际风险仅约为预测的 {share:pct}"
  in_real_use: "按实际业务的类别比例，{clause}"
  applied: "分数已经过校准。"
  applied_as: "所有阈值、分档和指标均基于校准后的分数：{formula}。"
  with: "{name}，并校准分数"
  fitted_on_test: "校准公式由本批数据拟合，用于新数据时效果会略差。"
  fitted_on_other: "校准公式由{role:term}拟合，并在测试数据上评估。"
  at_mix: "拟合及未设目标的指标均按实际业务的类别比例计算。"

versus:
  catches: "{name:label}的召回率为 {new}（当前 {old}），误报率为 {new_wrong}（当前 {old_wrong}）"
  catches_and: "{name:label}的召回率为 {new}（当前 {old}），误报率为 {new_wrong}（当前 {old_wrong}），{others:list}"
  metric: "{subject}为 {new}（当前 {old}）"
  metrics: "{name:label}的{others:list}"
  in_real_use: "在实际业务中，{figures}"
  plain: "{figures}。"
  better: "{figures}，明显更好。"
  worse: "{figures}，明显不如当前模型。"
  trade_off: "{figures}，各有得失，须设定代价才能权衡。"
  cost_better: "{figures}，{batch}可节省约 {amount:money}。"
  cost_worse: "{figures}，{batch}要多付出约 {amount:money}。"
  slightly_better: "{figures}，确有改善，但小到不值得更换。"
  slightly_worse: "{figures}，略逊于当前模型。"
  no_use: "{figures}，但并不比不用模型更好。"
  unproven: "{figures}，孰优孰劣尚无定论，约需再增加 {n:cases}。"
  level: "{figures}，难分高下。"
  meets: "它在{subjects:list}上达标。"
  no_gap: "与当前模型不同，{name:label}对各群体没有明显差别，仅此一点就值得考虑换用。"
  cut_for.flag_rate: "它的分数更好，只是阈值没选好：阈值取 {to:cut} 时标记率不超过当前，{figures}。"
  cut_for.capacity: "阈值取 {to:cut} 时不超出复核能力，此时{figures}。"
  cut_for.targets: "若按目标在这批数据上把阈值选为 {to:cut}，{figures}。"
  cut_for.hand_over: "若按目标在这批数据上另选转人工的范围（{to}），{figures}。"
  worse_lately: "按全部时段合计，{figures}。但它近来明显变差，不宜换用。"

by_cost:
  move: "让模型按各类别的概率和代价矩阵，选择预期代价最低的类别，无需重新训练。"
  surcharge: "计算时，每种错误的代价都另加 {amount}。"
  optimistic: "该规则是在同一批{noun}上选出的，因此这些数字偏乐观。"
  hold.unclear: "不建议改按预期代价判定。"
  hold.unsafe: "不建议改按预期代价判定，因为这会使某项要求的表现变差。"

annotators:
  agreement: "模型与标注员的一致率为 {model}，标注员两两之间为 {people}。"
  agreement_decided: "在模型自行判定的部分，它与标注员的一致率为 {model}，标注员两两之间为 {people}。"
  ties: "另有 {n:count} {unit}{noun}的标注票数持平，只计入一致率。"
  truth: "真实结果取最多 {n:count} 名标注员中得票最多的答案。"
  section_ties: "有 {n:cases}票数持平，只计入本节，不计入其他指标。"
  compared: "一致率按至少有两人标注的 {n:cases}计算。"
  compared_decided: "一致率按至少有两人标注、且由模型自行判定的 {n:cases}计算。"
  better: "模型与标注员的一致率明显高于标注员之间的一致率。"
  worse: "模型与标注员的一致率明显低于标注员之间的一致率。"
  unclear: "现有样本不足以判断模型与人工谁的一致率更高。"
  too_few: "同时有两人标注和模型判定的{noun}太少，无法与人工比较。"
  model_with_people: "模型与标注员的一致率"
  between_people: "标注员两两一致率"
  alpha: "Krippendorff α 系数"
  person_with_majority: "单个标注员的{metric:metric}（以其他人的多数意见为准）"
  read: "α 为 1 表示标注完全一致，为 0 表示与随机标注无异。各项目标以多数意见为准，而与多数意见一致通常比与某一个人一致更容易。"

proxy:
  misleads: "若只看“{column}”的判定，{subject}为 {claimed}；经人工标注校正后为 {value}。"
  misleads_on_test: "在测试数据上，若只看“{column}”的判定，{subject}为 {claimed}；经人工标注校正后为 {value}。"
  intro: "“{column}”列为 {n:count} {unit}{noun}给出了代理标签，本报告用 {count:count} 条人工标注加以校正。"
  blank: "另有 {n:count} {unit}{noun}没有代理标签，只计入校正后的数字。"
  alone: "只看代理标签"
  corrected: "人工校正后"
  agrees: "代理标签与人工标注的一致率估计为 {value}（{range}）。"
  agrees_bare: "代理标签与人工标注的一致率估计为 {value}。"
  class: "人工标注的类别"
  same: "一致率"
  lowest: "共 {count:count} 个类别，此处列出一致率最低的 {n:count} 个。"
  saved: "代理标签约省下 {n:count} 条人工标注：若没有它，需在现有 {count:count} 条之外再标注这么多，对{subject}的估计才能同样精确。"
  saved_none: "就估计{subject}而言，看不出代理标签节省了人工标注。"
  agreement: "与人工标注的一致程度"

pending:
  flagged: "{n:cases}中有 {value} 被{flagged}"
  flagged_of_decided: "在模型自行判定的{nouns}中，有 {value} 被{flagged}"
  answered: "模型已处理 {n:cases}"
  unknown: "实际结果尚未产生，还无法知道模型判得准不准。"
  targets: "有 {n:count} 项目标须等实际结果，暂不判定是否达标。"
  heading: "预计表现"
  no_estimate: "目前既无法统计错误，也无法估计。估计需要模型分数，以及一批带分数、各类结果均已知的历史{nouns}。"
  estimated: "以下数字均为估计值，依据是{role:term}中 {n:cases}在各分数上的实际结果。"
  cost: "预计总代价在 {low:money} 至 {high:money} 之间。"
  assumes: "估计成立的前提是分数的含义没有变。一旦变了，模型可能差得多，而本报告看不出来。"
  moved: "分数已经漂移，这一前提值得怀疑。"
  record: "就{subject}而言，此前 {n:count} 次估计中有 {held:count} 次实际值落在预计范围内。"
  within: "结果产生前，预计{subject}为 {expected}；实际为 {actual}，在预计范围内。"
  outside: "结果产生前，预计{subject}为 {expected}；实际为 {actual}，超出预计范围。"
  commonest: "最常见的判定"
  share: "占比"
  small: "有 {n:count} 个组不足 {cases:cases}，未列出。"
  held: "在范围内"
  missed: "超出范围"
  expected: "预计"
  actual: "实际"
  outturns: "预计与实际对照"
  outturns_intro: "各项估计均在结果产生前作出，最近的列在最前。"
  periods: "各期情况（由近及远）"
  each: "各“{column}”的{subject}"
  fairness: "这里比较各群体被判为“{favourable}”的比例。各群体的错误率须等实际结果产生后才能比较。"
  as_expected: "预计 {value}"
  not_known: "尚未可知"
  no_model: "不用模型、{baseline:term}，预计代价反而更低，约 {total:money}；请现在就核对代价设定和阈值。"
  all_held: "结果揭晓前所作的 {n:count} 项估计，实际值均落在预期范围内。"

sampled:
  checked: "{n:cases}中抽查了 {labelled:count} {unit_alone}。"
  checked_positive: "{n:cases}中抽查了 {labelled:count} {unit_alone}，其中有 {positives:positives}。"
  clustered: "抽查样本来自 {count:count} {clusters}，可能范围已考虑同一来源的重复。"
  mistakes_rest_on: "其中约 {cases:count} 例错误，仅凭抽查到的 {counted}推算得出。"
  option_rests_on: "该估计仅凭抽查到的 {counted}，由此推算为约 {cases:count} 例。"
  intro: "以下各层内的标签视为随机抽取，同一层的每个标签代表同样多的样本。判对、判错的例数及其代价均为对全部样本的推算；标记率等无需真实结果的指标，则按全部样本实际统计。"
  stands_for: "每例代表"
  handed: "转人工"
  no_proxy: "无标签"
  proxy: "代理标签"
  more: "另有 {n:count} 个较小的层未列出。"

own_metrics:
  higher: "越高越好"
  lower: "越低越好"
  formula.name: "{name}"
  formula.means: "团队自定义的指标：{formula}"
  formula.formula: "{formula}"
  formula.misleads: "它是否有意义取决于公式本身。按个数计的公式会随数据量增大，因此不在不同批次的样本之间比较。"
  formula.cure: "请与召回率、精确率一起看；按个数计的公式，除以 tp + fp + fn + tn 后才可比较。"
  at.misleads: "它衡量的是分数在按本批数据选定的阈值下的表现，而不是当前阈值下的判定。每个分组、时段和模型各自选定阈值。"
  at.cure: "请与当前阈值下的{of:metric}一起看。"
  at.formula: "{of:metric}；阈值取在实际出现的分数上，不做插值；排名末位同分的按比例计入"
  fpr.name: "误报率 {level:exact_pct} 时的{of:metric}"
  fpr.means: "在误报率不超过 {level:exact_pct} 的最宽松阈值下的{of:metric}，与当前阈值无关"
  precision.name: "精确率 {level:exact_pct} 时的{of:metric}"
  precision.means: "在精确率不低于 {level:exact_pct} 的最宽松阈值下的{of:metric}，与当前阈值无关；若没有阈值能达到，则视为不标记任何样本"
  recall.name: "召回率 {level:exact_pct} 时的{of:metric}"
  recall.means: "在召回率不低于 {level:exact_pct} 的最严格阈值下的{of:metric}，与当前阈值无关"
  flag_rate.name: "前 {level:exact_pct} 的{of:metric}"
  flag_rate.means: "在标记率不超过 {level:exact_pct} 的最宽松阈值下的{of:metric}，与当前阈值无关"
  top.name: "前 {level:count} 名的{of:metric}"
  top.means: "只标记排名前 {level:count} 的样本时的{of:metric}，与当前阈值无关"
  top_per_day.name: "每日前 {level:count} 名的{of:metric}"
  top_per_day.means: "每日只标记排名前 {level:count} 的样本时的{of:metric}，与当前阈值无关"
  top_per_week.name: "每周前 {level:count} 名的{of:metric}"
  top_per_week.means: "每周只标记排名前 {level:count} 的样本时的{of:metric}，与当前阈值无关"
  top_per_month.name: "每月前 {level:count} 名的{of:metric}"
  top_per_month.means: "每月只标记排名前 {level:count} 的样本时的{of:metric}，与当前阈值无关"
  top_per_quarter.name: "每季度前 {level:count} 名的{of:metric}"
  top_per_quarter.means: "每季度只标记排名前 {level:count} 的样本时的{of:metric}，与当前阈值无关"

against:
  points: "{amount} 个百分点"
  previous: "上期"
  in_previous: "上期"
  subject: "{subject}与{other}之差"
  label: "{subject}：与{other}相比"
  theirs: "{other}为 {value}"
  min_below: "最多低 {gap}"
  min_level: "不得更低"
  min_above: "至少高 {gap}"
  max_above: "最多高 {gap}"
  max_level: "不得更高"
  max_below: "至少低 {gap}"
  both: "{min}，且{max}"
  higher: "{subject}比{other}高 {gap}"
  lower: "{subject}比{other}低 {gap}"
  same: "{subject}与{other}持平"
  recall.lower: "{positive_nouns}召回率比{other}低 {gap}"
  recall.higher: "{positive_nouns}召回率比{other}高 {gap}"
  cost_per_case.higher: "每{unit}{noun}的代价比{other}高 {gap}"
  cost_per_case.lower: "每{unit}{noun}的代价比{other}低 {gap}"
  in_real_use: "按实际业务的构成，{clause}"
  allowed: "{clause}，允许的差距为 {allowed}"
  only_allowed: "{clause}，而允许的差距只有 {allowed}"
  target: "{clause}，目标是{bar}"
  may_miss: "{clause}，但样本太少，还不能确认达标"
  may_meet: "{clause}，不过未达标也可能出于偶然"
  no_range: "{clause}，但这批数据无法估计偶然波动有多大"
  sentence: "{clause}。"
  first_edition: "没有上期数据可供比较，{subject}的目标本期未作评判"
  not_judged: "没有上期数据，本期未作评判。"
  at_real_mix: "两者均按实际业务的构成计算。"
  more_in_both: "要得出定论，两期可能都需补充样本。"
  actions.first_edition: "下期评估时提供本期数据，以便比较。"
  actions.challenger: "暂勿用它取代{other}。请模型团队分析两者判断不一致的{noun}，改善{subject}。"
  actions.previous: "请模型团队对照{other}的模型和数据，查明{subject}未达标的原因。"
  with_model: "{name:label}"
  leeway: "{clause}，允许{bar}"
  as_it_is: "目前{clause}。"

unchecked:
  sentence: "以下几点未经检查，但可能改变结论：{doubts:list}。"
  no_slices: "模型是否在某类{nouns}上失灵（请在 slices 中列出分组）"
  no_train: "这些{nouns}是否在训练中出现过（请提供 data.train 和 columns.id）"
  no_id: "这些{nouns}是否在训练中出现过（请提供 columns.id）"
  no_costs: "使用模型是否划算（请提供 costs）"
  no_score: "调整阈值能否达标（请提供 columns.score）"

credit:
  approval_rate: "批准率"
  bad_rate: "违约率"
  advised: "批准率{approval_rate_change}，获批者的违约率{bad_rate_change}"
  versus: "{name:label}的批准率为 {approval_rate}（当前 {approval_rate_today}），违约率为 {bad_rate}（当前 {bad_rate_today}）"
  versus_and: "{name:label}的批准率为 {approval_rate}（当前 {approval_rate_today}），违约率为 {bad_rate}（当前 {bad_rate_today}），{others:list}"
  understated: "实际违约约为预测的 {times} 倍"
  overstated: "实际违约仅约为预测的 {share:pct}"
  mispriced: "{level}，校准前勿用于定价或拨备。"
  recalibrate: "请重新校准分数。供工程师使用的公式：{formula}。"

rules:
  title: "给工程师："
  score: "{column:label}列的分数"
  probability: "模型给出的{positive:label}概率"
  from_confidence: "{positive:label}的概率（答案为该类时取{column:label}列，否则取其补数）"
  recalibrated: "{score}（经现有校准后）"
  confidence: "{column:label}列的置信度"
  top_probability: "模型所给答案的概率"
  at_least: "当且仅当{score}不低于 {cut:exact} 时，{flag}。"
  at_most: "当且仅当{score}不高于 {cut:exact} 时，{flag}。"
  by_loss: "把{score}换算为{positive:label}的概率（0 到 1），再乘以{column:label}；当且仅当乘积不低于 {cut:exact} 时，{flag}。"
  unsure: "{confidence}低于 {cut:exact} 时转人工，否则采用模型的答案。"
  band: "{score}不低于 {strict:exact} 时，{flag}；不低于 {lenient:exact} 且低于 {strict:exact} 时转人工；其余{passed}。"
  band_lower: "{score}不高于 {strict:exact} 时，{flag}；高于 {strict:exact} 且不高于 {lenient:exact} 时转人工；其余{passed}。"
  open_band: "{score}不低于 {lenient:exact} 时转人工，其余{passed}。"
  open_band_lower: "{score}不高于 {lenient:exact} 时转人工，其余{passed}。"
  by_label: "某标签的分数不低于该标签的阈值时，即打上该标签。"
  by_cost: "对每个候选答案，把各类别的概率乘以该类别为真时此答案的代价并求和，取总和最小的答案。"
  by_cost_plus: "先给每种错误的代价加上 {amount}；再对每个候选答案，把各类别的概率乘以该类别为真时此答案的代价并求和，取总和最小的答案。"
  switch: "用{name:label}替换现有模型。"
  recalibrate: "按下式换算每个概率：{formula}。"
  cut_first: "这段文字中的规则针对校准之前的分数。"
  cuts_as_pasted: "下面的阈值适用于校准后的分数。"
  chosen_on_test: "该规则是用测试数据本身选出的，请再用新数据验证。"
  chosen_on_other: "该规则用{source:lower_term}选出，效果在测试数据上测得。"

candidates:
  min_cost: 代价最低
  within_capacity: 复核能力内最优
  beyond_capacity: 满足要求，但超出复核能力
  recommended: 按测试数据的比例最优
  in_production: 按实际业务的比例最优
  max_f1: F1 分数最高
  pr_corner: 精确率与召回率最接近满分
  youden: 召回率与误报率之差最大
what_if:
  title: 假设推演
  intro: 在同一批样本上试试其他设定。这里的数字不是审计结论，也不给出可能范围。
  fp: 一次误报的代价
  fn: 一次漏报的代价
  fp_scaled: "误报的代价"
  fn_scaled: "漏报的代价"
  reset: 恢复现状
  go_to: "跳到：{mark}"
  go_to_cheapest: 跳到代价最低处
  difference: 与现状相比
  no_change: 持平
  cheapest: "{source:term}上代价最低的阈值（不计各项限制和要求）"
  needs_number: 请在每项代价中填入数字
  in_production: "例数和代价已按实际业务的类别比例折算，即{positive:label}占 {prevalence:pct}。"
  times: "倍（审计所用代价为 1 倍）"
  points: "分"
  cheaper_rule: "“{mark}”并非对所有样本用同一个阈值，因此比代价最低的单一阈值更省。"
  cheaper_here: "代价最低的阈值是在另一批样本上选出的；在这批样本上，“{mark}”的代价更低。"
screen:
  values: 查看数值
  value: 数值
  with_range: "{value}（{range}）"
  filter: 筛选
  no_rows: 没有符合条件的行。
  overview: "← 返回总览"
  scrolls: "左右滑动查看更多"
  one_of_todays: "当前阈值之一"
variants:
  multilabel:
    sections.matrix: "漏标、多标与互换"
    sections.classes: "各标签表现"
    discovery.excess: "多出的有误{noun}"
    discovery.failing.error_rate: "有漏标或多标的{noun}占比"
    discovery.fails.error_rate: "{rate:pct} 的{noun}有漏标或多标，其余真实标签数相同的{noun}为 {rest:pct}"
    discovery.how_to_read: "表中数字基于全部{noun}，并附 {confidence:pct} 可能范围。无论错了几个标签、代价多大，每例只计一次。“其余各组”指该群体以外的全部{noun}，已按该群体的真实标签数折算；最后一列是该群体超出这一水平的部分。这些群体是因表现差而被挑出的，下次的差距可能略小；所列条件也未必就是原因，该群体可能只是难判的标签较多。"
    discovery.why.truth: "等同于真实标签或其个数"
    discovery.why.prediction: "等同于模型所标的标签或其个数"
    checks.weak_group.rule: "discover 在一半样本中找到的群体，在另一半样本中有漏标或多标的比例仍显著高于其余样本（Bonferroni 校正，按相同的真实标签数折算），且差距达到 max_gap 或 max_ratio 倍。哪些群体会被列出，也由这些限值决定。"
    table.class: "标签"
    terms.of_class: "{n:count} {unit}带{name:label}标签的{noun}"
    vocabulary.any.flag_all: "全部标签都标"
    vocabulary.any.flag_none: "一个标签也不标"
    vocabulary.any.flagged: "标上该标签"
    vocabulary.any.passed: "不标该标签"
    undefined.nothing_flagged: "模型从未标出此类标签"
    undefined.no_positive_cases: "没有样本带有此类标签"
    undefined.no_negative_cases: "所有样本都带有该标签"
    undefined.class_absent: "该标签既未出现，也未被标出"
    undefined.too_few_cases: "带有或不带该标签的样本不足两例"
    because.guessing.found: "按各标签平均来看，无论实际是否带有某标签，被标上的比例都差不多"
    because.guessing.worse: "按各标签平均来看，实际不带某标签的{noun}反而更常被标上"
    because.guessing.unknown: "所有{noun}的真实标签都相同，随机猜测也可能有同样的表现"
    actions.guessing.unknown: "请在每个标签都既有正例又有反例的数据上重新审计。"
    actions.low_support.found: "下次审计前多收集带{smallest:label}标签的{noun}：目前有 {cases:count} 例，评判该标签需要 {needed:count} 例。"
    clauses.threshold_suboptimal: "为每个标签单独设置阈值会明显更好"
    statements.recognised.none: "{of_class:label}标签全部漏标"
    statements.of_class.fpr: "不带{name:label}标签的{noun}中有 {value} 被多标"
    standing.in_parts: "{subject}（{n:count} 个标签中有 {failed:count} 个）"
    standing.missed_in_parts: "{n:count} 个标签中共有 {failed:count} 个未达到这项目标。"
    standing.met_by_majority: "虽然已达标，但现有目标反映不出这个问题。"
    gauges.worst_class: "此项最差的标签"
    requirement.each_class: "每个标签的{subject}"
    summary.miss_weighs: "代价以分计，不是金额：漏标一个相当于多标 {ratio:num} 个。"
    summary.alarm_weighs: "代价以分计，不是金额：多标一个相当于漏标 {ratio:num} 个。"
    summary.shared_classes: "仅比较两期共有的标签"
    costs.misses: "代价主要来自漏标，占错误代价的 {share:pct}。"
    costs.alarms: "代价主要来自多标，占错误代价的 {share:pct}。"
    metrics_section.intro: "可能范围反映抽样带来的偶然性，并以一个样本及其全部标签为一个单位。基线是给所有样本标上同一组标签（即过半样本带有的标签，可能一个也没有）时的得分。"
    classes.weakest: "{n:count} 个标签中召回率最低的 {shown:count} 个，完整结果见 report.json。"
    classes.uneven: "各标签的样本数相差较大，请看宏平均：它对每个标签一视同仁；加权平均和微平均主要反映常见标签。"
    classes.even: "各标签的样本数相近。宏平均对每个标签一视同仁，加权平均按真实样本数加权，微平均则合并各标签的计数。"
    classes.never_predicted: "模型从未标出 {n:count} 个标签（{names:labels}），平均时其精确率按 0 计。"
    charts.weakest_class: "图中各标签里，{name:label}的{metric:metric}最低，为 {value}"
    scores.intro: "这些图评估分数本身在所有可能阈值下的表现，每条线代表一个标签。"
    scores.read.roc: "ROC：曲线越靠近左上角，分数越能区分带有和不带该标签的样本。"
    groups.rest_at_mix: "标签构成相同时的其余样本"
    slices.gap: "{value:label}：{metric:metric}为 {here}，标签构成相同时其余样本为 {elsewhere}。"
    comparisons.fixed_mix: "上期数据已按本期各标签的占比调整，以免把样本的变化误认为模型的变化；子集准确率则按本期每个样本的标签个数调整。"
    comparisons.left_out: "上期有 {n:count} 个标签没有真实样本（{names:labels}），两列的召回率和宏平均都不含这些标签。"
    data.mix: "带有该标签的样本"
    metrics.balanced_accuracy.plain: "各标签的平衡准确率 | 50% 相当于随机猜测"
    metrics.balanced_accuracy.phrase: "各标签的平均平衡准确率"
    metrics.balanced_accuracy.means: "各标签召回率与特异度的均值再取平均；50% 相当于随机猜测"
    metrics.macro_precision.plain: "宏平均精确率"
    metrics.macro_precision.phrase: "宏平均精确率"
    metrics.macro_precision.means: "各标签精确率的简单平均"
    metrics.macro_recall.plain: "宏平均召回率"
    metrics.macro_recall.phrase: "宏平均召回率"
    metrics.macro_recall.means: "各标签召回率的简单平均"
    metrics.macro_f1.plain: "各标签标得准不准的综合评分 | 1 表示没有漏标或多标"
    metrics.macro_f1.phrase: "宏平均 F1（兼顾各标签的漏标与多标）"
    metrics.macro_f1.means: "各标签 F1 分数的简单平均"
    metrics.micro_precision.plain: "所标标签中正确的比例"
    metrics.micro_precision.phrase: "微平均精确率（所标标签中正确的比例）"
    metrics.micro_precision.means: "所有标出的标签中正确的比例"
    metrics.micro_recall.plain: "真实标签被标出的比例"
    metrics.micro_recall.phrase: "微平均召回率（真实标签被标出的比例）"
    metrics.micro_recall.means: "所有真实标签中被标出的比例"
    metrics.micro_f1.plain: "全部标签合计的 F1 分数 | 满分为 1"
    metrics.micro_f1.phrase: "微平均 F1（全部标签合计）"
    metrics.micro_f1.means: "合并各标签计数后的 F1 分数"
    metrics.weighted_precision.plain: "按样本数加权的精确率"
    metrics.weighted_precision.phrase: "按样本数加权的精确率"
    metrics.weighted_precision.means: "各标签精确率按真实样本数加权平均"
    metrics.weighted_recall.plain: "真实标签被标出的比例"
    metrics.weighted_recall.phrase: "加权召回率（真实标签被标出的比例）"
    metrics.weighted_recall.means: "各标签召回率按真实样本数加权平均"
    metrics.weighted_f1.plain: "按样本数加权的 F1 分数 | 满分为 1"
    metrics.weighted_f1.phrase: "按样本数加权的 F1 分数"
    metrics.weighted_f1.means: "各标签 F1 分数按真实样本数加权平均"
    metrics.roc_auc.means: "带有某标签的样本得分高于其他样本的概率，按标签平均；0.5 相当于随机猜测"
    metrics.average_precision.means: "精确率在所有阈值上的平均，再按标签平均"
    metrics.ece.means: "预测概率与实际比例的平均差距（ECE），按标签平均"
    checks.class_imbalance.title: "标签均衡"
    checks.class_imbalance.why: "合并各标签的指标反映不出少见标签的表现。"
    checks.class_imbalance.cure: "请看宏平均和各标签的表现，不要只看汉明损失或微平均。"
    checks.class_imbalance.pass: "最常见标签的样本数是最少见标签的 {ratio:num} 倍。"
    checks.class_imbalance.found: "{largest:label}的样本数是{smallest:label}的 {ratio:num} 倍，{share:pct} 的样本带有该标签。"
    checks.low_support.pass: "最少见的标签{smallest:label}有 {cases:count} 例。"
    checks.low_support.found: "有 {thin:count} 个标签不足 {needed:count} 例。{smallest:label}只有 {cases:count} 例，其召回率可能在 {low:pct} 到 {high:pct} 之间。"
    checks.low_support.empty: "有 {thin:count} 个标签不足 {needed:count} 例。{smallest:label}一例也没有，无法判断模型能否标出。"
    checks.accuracy_trap.title: "与固定答案比较"
    checks.accuracy_trap.cure: "不要引用汉明损失，请依据召回率、精确率和代价作决定。"
    checks.accuracy_trap.pass: "逐个标签的判断有 {accuracy:pct} 正确；给所有样本标同一组标签则为 {baseline:pct}。"
    checks.accuracy_trap.found: "逐个标签的判断有 {accuracy:pct} 正确，而给所有样本标同一组标签也有 {baseline:pct}。"
    checks.metric_choice.accuracy: "有些标签很少见，核心指标却主要反映常见标签：{headline:metrics}。"
    checks.distribution_shift.title: "训练以来的标签构成"
    checks.distribution_shift.cure: "查明标签构成为何与训练时不同，再调整阈值或重新训练。"
    checks.distribution_shift.pass: "训练数据中有 {train:pct}、测试数据中有 {test:pct} 带有{of_class:label}标签。"
    checks.distribution_shift.found: "训练数据中有 {train:pct}、测试数据中有 {test:pct} 带有{of_class:label}标签。"
    checks.weak_class.title: "薄弱标签"
    checks.weak_class.cure: "核查带有该标签的样本，补充训练样本，或调低其阈值。"
    checks.weak_class.pass: "召回率最低的标签是{of_class:label}，为 {recall:pct}。"
    checks.weak_class.found: "{of_class:label}的召回率只有 {recall:pct}，而全部真实标签的召回率为 {accuracy:pct}。"
    checks.weak_class.among_large: "在至少有 {cases:count} 例的标签中，{of_class:label}的召回率最低，为 {recall:pct}。"
    checks.weak_class.small_classes: "样本太少，无法判断哪个标签最弱。"
    checks.score_inverted.why: "这很可能是不带该标签的概率，或是另一个标签的列。分数未被翻转。"
    checks.score_inverted.cure: "核对 probabilities 中每一列是否对应其标签，然后重新审计。"
    clauses.score_inverted.found: "分数似乎反了：带有某标签的{noun}得分反而更低"
    checks.threshold_suboptimal.cure: "按本报告的建议，为每个标签单独设置阈值。"
    checks.threshold_suboptimal.saving: "为每个标签单独设置阈值，代价可减少 {saving:money}。"
    checks.threshold_suboptimal.found: "为每个标签单独设置阈值，{metric:metric}将从 {today:value} 变为 {advised:value}。"
    checks.threshold_suboptimal.requirement: "为每个标签单独设置阈值，即可满足{targets:list}的要求。"
    checks.regression.found: "在标签构成相同的条件下，{metric:metric}从 {before:value} 变为 {now:value}。"
    checks.regression.in_slice: "按相同的标签比例，{metric:metric}从 {before:value} 变为 {now:value}。{where}时，{fall}。{in_the_rest}"
    checks.regression.amounts: "按相同的标签比例，{metric:metric}从 {before:value} 变为 {now:value}，而模型出错的比例与上期相当。"
    comparisons.cost_change: "总代价从 {before:money} 变为 {now:money}，其中样本量变化带来 {volume:signed}，标签比例变化带来 {mix:signed}，模型错误的数量和金额带来 {model:signed}。"
    checks.miscalibration.cure: "重新校准各标签的分数；若分数本就不是概率，可关闭此项检查。"
    diff.results.mix: "标签构成不同：带有{name:label}的样本占比从 {old:pct} 变为 {new:pct}。仅此一项就会改变精确率、F1、子集准确率和代价。如需按相同构成比较，请在 data.previous 中指定此前的数据。"
    skipped.no_score: "没有概率"
    discovery.fails.error_rate_plain: "{rate:pct} 的{noun}有漏标或多标，其余为 {plain_rest:pct}"
    discovery.fails.error_rate_both: "{rate:pct} 的{noun}有漏标或多标，其余为 {plain_rest:pct}（真实标签数相同的{noun}为 {rest:pct}）"
    advice.harms: "标签{name:label}的漏报率将从 {today:pct} 升至 {then:pct}"
    checks.class_imbalance.judged_otherwise: "{largest:label}的样本数是{smallest:label}的 {ratio:num} 倍。本次审计不以合并各标签的指标评判模型，因此不受影响。"
    checks.accuracy_trap.judged_otherwise: "逐个标签的判断有 {accuracy:pct} 正确，给所有样本标同一组标签则为 {baseline:pct}。本次审计不以这一数字评判模型。"
  lower_score:
    advice.lower: "把阈值从 {today:exact} 降到 {to:exact}，即分数不高于 {to:exact} 就{flag}。"
    advice.raise: "把阈值从 {today:exact} 提高到 {to:exact}，即分数不高于 {to:exact} 就{flag}。"
    advice.set: "改为{flag}模型分数不高于 {to:exact} 的{noun}。"
    clauses.score_inverted.found: "分数的方向似乎反了，{positive_nouns}的得分反而更高"
    checks.score_inverted.why: 配置指定分数越低越可能是正类，本报告即按此计算。
    checks.score_inverted.cure: 若高分才代表正类，请删除 score_direction；否则请核对分数列和 positive_class。改好后重新审计。
    checks.score_inverted.found: "正类的分数反而高于其他样本（ROC AUC 为 {auc:num}），方向似乎反了。"
    what_if.intro: 在同一批样本上试试其他设定。这里的数字不是审计结论，也不给出可能范围。分数不高于阈值即被标记，滑块越靠右，阈值越低。
    scores.intro: 以下图表考察分数本身在所有可能阈值下的表现。分数越低，越可能是正类。
    scores.read.gains: 标记率与召回率：从最低分开始复核，能检出多少。
    scores.read.reliability: 概率与实际：分数针对的是另一类别。落在对角线上，表示该类概率为 70% 的样本每 100 例确有 30 例是正类。竖线为偶然波动的范围。
    charts.roc: "正类样本的分数有 {value:pct} 的机会低于其他样本（ROC）"
    charts.gains: "分数最低的 {flagged:pct} 样本包含了 {caught:pct} 的正类"
    charts.trade_off: "阈值越高检出越多；召回率与精确率在 {cut:num} 附近最接近"
    metrics.roc_auc.means: 正类样本得分低于负类样本的概率；0.5 相当于随机猜测
    metrics.roc_auc.formula: 正类得分低于负类的概率，同分按一半计
    metrics.average_precision.plain: 各阈值下的平均精确率
  confidence:
    advice.lower: "把阈值（针对{positive:label}的概率，而非置信度）从 {today:exact} 降到 {to:exact}。"
    advice.raise: "把阈值（针对{positive:label}的概率，而非置信度）从 {today:exact} 提高到 {to:exact}。"
    advice.set: "不论模型判为哪一类，只要{positive:label}的概率不低于 {to:exact}，就{flag}该{noun}。"
    checks.score_inverted.why: 分数由预测类别及其置信度换算而来，未作反转。
    checks.score_inverted.cure: 核对预测值与真实标签的编码是否一致，以及 columns.confidence 是否为预测类别的概率；若它是某个固定类别的概率，请改填在 score 下。改好后重新审计。
    scores.intro: "以下图表考察分数本身在所有可能阈值下的表现。分数指{positive:label}的概率：模型判为该类时即置信度，否则为 1 减去置信度。"
  sampled.table.cases: "抽查数"
  sampled.table.amount: "样本数（推算）"
  sampled.money.weighted: "全部 {n:cases}（推算）"
  sampled.summary.on_test_by_weight: "在测试数据上（按抽查结果推算）："
  sampled.summary.counted_by_weight: "按抽查结果推算到全部{noun}："
  sampled.summary.weighted_errors: "按抽查结果推算，漏掉约 {fn:positives}，误报约 {fp:count} {unit_alone}。"
  sampled.summary.by_weight: "以上例数均按抽查结果推算。"
  sampled.summary.no_errors: "抽查的{noun}中没有发现错误。"
  sampled.summary.no_errors_decided: "抽查到的、由模型判定的{noun}中没有发现错误。"
  sampled.matrix.weighted: "各格数字是按抽查结果对全部样本的推算。"
  sampled.costs.by_weight: "例数与代价均按抽查结果推算。"
  sampled.costs.with_reviews: "其中 {reviews:money} 是转人工的代价。"
  sampled.bands.positives: "其中{positive_noun}"
  sampled.hand_over.intro: "抽查的 {n:cases}中有 {handed:count} {unit_alone}转了人工。它们既不算对也不算错，但仍计入代价（如已设定）和分数类指标。"
  sampled.hand_over.none_handed: "抽查的 {n:cases}无一转人工。"
  sampled.because.for_now.cases: "抽查的 {n:cases}"
  sampled.because.guessing.missed_all: "抽查到的 {n:positives}全部漏掉"
  sampled.because.guessing.maybe: "仅凭抽查的 {n:cases}，看不出它是否强于随机猜测"
  sampled.because.guessing.all_handed_over: "抽查的 {n:cases}全部转了人工，无从得知模型判得如何"
  sampled.because.thin: "抽查中只有 {counted}，召回率从 {low} 到 {high} 都有可能"
  sampled.because.thin_by_weight: "部分{noun}抽查得太少，{name:label}的召回率从 {low} 到 {high} 都有可能"
  sampled.clauses.low_support.weighted: "部分{noun}抽查得太少，未抽到的样本可能推翻对{smallest:label}的判断"
  sampled.clauses.too_good.found: "抽查的 {cases:cases}无一判错，好得反常，真实答案可能已泄漏给模型"
  sampled.actions.low_support.weighted: "在抽查比例最低的那部分{noun}中再随机抽查一些，然后重新审计。"
  sampled.actions.low_support.found: "扩大抽查：目前只抽到 {cases:count} 例{smallest:label}，至少要 {needed:count} 例才能评判这一类。"
  sampled.actions.requirement.close: "先扩大抽查，不必急于重做模型：{subject}的差距还在偶然波动之内。"
  sampled.actions.requirement.prove: "扩大抽查，以确认{subject}。"
  sampled.actions.costlier_than_baseline.unsure: "扩大抽查，确认模型是否划算：就{batch}而言，{baseline:term}反而能节省约 {saving:money}，不过这也可能只是偶然。"
  sampled.requirement.more.enough: "再抽查约 {cases}，就有 {chance:pct} 的把握得出定论。"
  sampled.requirement.more.too_close: "结果离目标值太近，无法保证再抽查多少就能得出定论。"
  sampled.checklist.more_cases_first: "暂不处理。先扩大抽查。"
  sampled.threshold.hold.few: "另一个阈值看起来更好，但应先扩大抽查再作调整。"
  sampled.versus.unproven: "{figures}，孰优孰劣尚无定论，约需再抽查 {n:cases}。"
  sampled.comparisons.more_cases: "若差距确如目前所见，大约再抽查 {n:count} 例即可分出高下。"
  sampled.checks.low_support.cure: "扩大抽查。"
  sampled.advice.counts: "预计检出数{caught_change}，误报数{wrong_change}"
  sampled.slices.small: "有 {n:count} 组抽查不足 {cases:count} 例，不作评判，也不列出。"
  sampled.comparisons.periods_hidden: "有 {n:count} 期抽查不足 {cases:count} 例，未予列出。"
  sampled.comparisons.newly_flagged: "预计它会多{flag} {cases:cases}，其中有 {positives:positives}（{share:pct}）。"
  sampled.comparisons.newly_passed: "预计不再{flag} {cases:cases}，其中有 {positives:positives}（{share:pct}）。"
  sampled.actions.weak_group.found: "请模型团队分析{where}的那部分抽查样本（{cases:cases}）：核对输入和标签，并补充同类训练数据。"
  sampled.checks.low_support.pass: "最小的类别是{smallest:label}，抽查到 {cases:count} 例。"
  sampled.what_if.intro: "在同一批样本上试试其他设定。例数按抽查结果推算；这里的数字不是审计结论，也不给出可能范围。"
  sampled.checks.weak_group.found: "在{where}的抽查样本（{cases:cases}）中，{fails}。共发现 {groups:count} 个薄弱群体。"
  sampled.checks.miscalibration.band: "{band:label}一档的预测风险为 {promised:pct}，而按其 {cases:count} 例抽查样本推算，实际发生率为 {observed:pct}。"
  sampled.checks.low_support.weighted: "已核查的样本中有 {cases:count} 例{smallest:label}，但有些组核查得太少，其中可能还藏着许多。"
  gate.versus.catches: "{name:label}的召回率为 {new}（本模型 {old}），误报率为 {new_wrong}（本模型 {old_wrong}）"
  gate.versus.catches_and: "{name:label}的召回率为 {new}（本模型 {old}），误报率为 {new_wrong}（本模型 {old_wrong}），{others:list}"
  gate.versus.metric: "{subject}为 {new}（本模型 {old}）"
  gate.versus.worse: "{figures}，明显不如本模型。"
  gate.versus.slightly_worse: "{figures}，略逊于本模型。"
  gate.versus.no_gap: "与本模型不同，{name:label}对各群体没有明显差别，仅此一点就值得考虑换用。"
  gate.models.lowest: "没有标价更低的候选模型：本模型每 {batch:cases}的调用费用为 {today}。"
  gate.models.best: "{n:count} 个候选模型中{name:label}最好，且明显优于本模型。"
  gate.models.all_worse: "{n:count} 个候选模型都明显差于本模型。"
  gate.models.none_better: "{n:count} 个候选模型都不明显优于本模型。"
  gate.actions.keep: "本模型可以使用，并应定期复审。"
  gate.actions.challenger: "应优先采用{name:label}，而不是本模型。"
  gate.actions.switch: "应优先采用{name:label}，而不是本模型。"
  gate.actions.switch_at: "应优先采用{name:label}，而不是本模型，阈值设为 {to:cut}。"
  gate.actions.switch_handing: "应优先采用{name:label}，而不是本模型，并调整转人工的范围：{to}。"
  gate.conclusions.keep: "可以使用"
  gate.terms.today: "本模型"
  gate.money.today: "本模型（不作调整）"
  gate.comparisons.current: "本模型"
  gate.options.no_change: "此项没有可粘贴的配置。选定模型后，请按它自己的判定结果审计。"
  gate.comparisons.side_by_side: "{name:label}在同一批{noun}上的表现如下。“更差”指{name:label}不如本模型。"
scores:
  intro: 以下图表考察分数本身在所有可能阈值下的表现。
  confidence_intro: 这张图检验模型给出的置信度是否可信。
  read:
    roc: ROC 曲线：越靠近左上角，分数越能区分两类样本。
    precision_recall: 精确率与召回率：想多检出一些，要多承受多少误报。
    histogram: 各类的分数分布：两者重叠之处，任何阈值都难免出错。
    gains: 标记率与召回率：从最高分开始复核，能检出多少。
    reliability: 概率与实际：落在对角线上，表示分数为 30% 的样本每 100 例确有 30 例属实。竖线为偶然波动的范围。
    confidence: 置信度与实际结果：落在对角线上，表示置信度为 80% 的答案每 100 次约对 80 次。竖线表示偶然波动的范围。
bands:
  intro: "风险最高的一档在前。“实际”指{positive_noun}的占比，“提升度”指该占比与总体占比之比。最后两列自上而下累计。"
  jeffreys: "Jeffreys p 值很小，表示该档的风险被低估；是否“明显”已按档数作了校正。"
  band: 分档
  positives: "{positive_noun}"
  promised: 预计
  observed: 实际
  p: Jeffreys p
  lift: 提升度
  cumulative: 累计占比
  captured: 累计覆盖
  in_order: 各档风险没有出现倒挂。
  in_order_where_judged: "样本足够的各档，风险没有出现倒挂。"
  too_small: "各档样本太少，看不出风险是否倒挂。"
  out_of_order: "出现倒挂：{names:labels}的风险高于前一档，且并非偶然。"
  maybe_out_of_order: "{names:labels}的风险看起来高于前一档，但可能只是偶然。"
  cut_offs: 阈值对照表
  cut_offs_intro: "就这批{noun}而言，批准某一档及所有更安全的档，结果如下。"
  of_approved: "这批{noun}都已获批准，因此下表只能反映更严格的阈值。"
  approve: 批准范围
  everyone: 全部
  at_least: "不低于 {edge:exact}"
  under: "低于 {edge:exact}"
  down_to: "{name:label}及更安全的档"
  scores: "分数范围"
  over: "高于 {edge:exact}"
  today: "当前阈值：{cut}"
  today_mark: "当前批准至此档"
  understated: "{names:labels}的风险被明显低估。"
  all_understated: "各档的风险均被明显低估。"
  none_understated: "没有哪一档的风险被明显低估。"
  none_understated_where_judged: "样本足够的各档，风险均未被明显低估。"
  other_mix: "各档按测试数据的类别比例统计，无法据此判断实际业务中哪一档的风险被低估。"
  with_cut_offs: "最后两列是批准该档及所有更安全的档的结果。"
benefit:
  calibration: 预测风险是否可以直接采信。比值和斜率的理想值为 1，截距的理想值为 0。
  too_low: 总体而言，预测风险偏低。
  too_high: 总体而言，预测风险偏高。
  too_extreme: 预测过于极端：高的偏高，低的偏低。
  too_timid: 预测过于保守：高的偏低，低的偏高。
  read: "净获益是平均每{unit}{noun}查出的真实病例数，减去按阈值折算的误报。模型的曲线高于另外两条线时，才有使用价值。"
  best: "阈值在 {low:pct} 至 {high:pct} 之间时，模型明显优于全部干预和不干预"
  never: 在任何阈值下，模型都不明显优于全部干预或不干预
  risk: 风险阈值
  model: 模型
  all: 全部干预
  none: 不干预
  in_production: "决策曲线按实际业务的类别构成计算。"
  sound: "预测风险未见明显偏差。"
  figure: "{metric:Metric}：{value}（可能范围 {range}）。"
  figure_and_ideal: "{metric:Metric}：{value}（可能范围 {range}，理想值 {ideal}）。"
  bare_figure: "{metric:Metric}：{value}。"
  on_test: "以上数字按测试数据的类别构成计算。"
stability:
  moved: "与{role:term}相比，分数已漂移。"
  slight: "分数与{role:term}有差异，但幅度不大。"
  unclear: "与{role:term}相比，分数没有明显漂移。"
  psi: "稳定性指数 PSI 为 {value}（可能范围 {range}）；0 表示没有变化，超过 {limit:exact} 视为漂移。"
  now: 本期
  part: 对 PSI 的贡献
  mature: 已有标签
  young: 最新
  early: 最新的样本
  early_intro: "有 {cases:cases}的标签尚未成熟，不参与任何验收。"
  early_rate: "其中 {value} 被{flagged}（可能范围 {range}），已有标签的部分为 {mature}。"
  unusable: "其中 {share:pct} 的行没有可用的答案或分数。"
decay:
  down: "下降了 {amount}"
  up: "上升了 {amount}"
  separator: "、"
  span: "{first}至{last}"
overview:
  title: 全部模型总览
  dateline: "截至{day:date}，依据已保存的 {n:count} 次审计"
  opening: "已审计 {n:count} 个模型。按各自最近一次审计：{tally}。"
  tally: "{stamp}（{n:count} 个）"
  separator: "；"
  listed: "共列出 {n:count} 项待关注事项。"
  no_models: 没有可读取的审计结果。
  attention: 需要关注的事项
  more_attention: "列表已截短：另有 {n:count} 项，见 overview.html 和 overview.json。"
  all_clear: 已保存的审计中没有需要关注的事项。
  labels:
    newly_failing: 新近不合格
    failing: 不合格
    decaying: 正在变差
    missing: 缺少审计
    unreadable: 无法读取
    overdue: 审计逾期
    unproven: 证据不足
    waiver_expired: 豁免已到期
    waiver_expiring: 豁免将到期
    loosened: 规则已放宽
    concern: 有待查看
    review_overdue: 复核逾期
    duplicate: 重复保存
  before: "上一期（{edition}）的结论为“{stamp}”。"
  streak: "已连续 {n:count} 次审计不合格，始于{edition}。"
  by_verdict: "最近一次审计（{edition}）的判定为“{verdict}”。"
  by_rules: "按其自身规则：{verdict}。"
  clause: "{clause:cap}。"
  missing: "{path} 定义了一项审计，但没有可读取的结果。"
  damaged: 此结果已损坏，或来自更新的版本。它未被计入，且可能比所示结果更新。
  bad_spec: 此配置无法读取，因此无法确认其审计是否已运行。
  duplicate: "{path} 是同一期（{edition}）的另一份结果，结论为“{stamp}”，未被计入；采用的是 {kept}。"
  overdue: "最近一次审计在{day:date}，距今 {n:count} 天；各期通常相隔约 {gap:count} 天。"
  review_overdue: "人工复核应于{day:date}前完成，而最近一次审计记录的上次复核在{last:date}。"
  waiver_expiring: "对{what:label}的豁免将于{day:date}到期，此后该问题重新计入。豁免理由：“{reason}”。"
  waiver_expired: "对{what:label}的豁免已于{day:date}到期，而最近一次审计仍依赖该豁免。豁免理由：“{reason}”。"
  overrides: "其标准低于所继承的上级规则：{changes:list}。"
  waived_miss: "该目标并未达到：实际为 {value}，要求{bar}。"
  overrides_waived: 此项已获豁免。
  loosened: "与上一期（{edition}）相比，其规则被放宽或重新定义：{changes:list}。"
  dropped: "{metric:metric}的目标已取消"
  setting: "设置{key:label}"
  grid:
    title: 历次审计
    other_editions: 不按月分期的模型
    model: 模型
    editions: 各期（由旧到新）
    latest: 最近一次审计
    trend: 主要指标
    cost: 最近一次审计的代价
    none: 无可读取的结果
    by_verdict: "{verdict}（旧版审计，无结论）"
    cut: "仅显示最近 {n:count} 列；全部各期见 overview.json。"
    note: 点击标记可打开对应报告。每条折线各有刻度，阴影是随机波动的范围，范围内的变化未必有意义。
  trend:
    single: "{now}"
    change: "{now}；{edition}为 {before}"
    scaled: "{label}（{scale}）"
    lower_is_better: "{label}（越低越好）"
  money:
    title: 涉及的金额
    cost: "{amount:money}"
    gain: "收益 {amount:money}"
    weighted: 按样本权重计
    test_mix: 按测试样本计，其构成与实际业务不同
    undated: 样本无日期
    points: 并非金额
    in_doubt: 存疑，未计入合计
    not_set: 未设代价
    sum: "（{names:list}；{period}）"
    models: "{n:count} 个模型"
    more: "另有 {n:count} 项合计，见 overview.json。"
    note: "这是各模型的决定在最近一次审计的样本上产生的代价，按各自配置中的价格计算；它不是预测，也不是节省额。只有币种和期间都相同才相加；同一样本若由两个模型判断，会计入两次。"
    left_out: "有 {n:count} 个模型因没有以货币计的代价或数据存疑，未计入合计。"
  markdown:
    line: "{stamp}（{edition}）"
    money: 各模型的决定在受审样本上的代价
    cut: "内容已截短：另有 {n:count} 行未列出。完整内容见总览的其他文件。"
  pending: "{name}（结果未出）"
overrides:
  rule: "{subject}{bar}"
  interval: "{rule}（整个可能范围）"
  waived: "{rule}（已豁免）"
  each: "每个{column:label}的{subject}"
  bar: "{subject}的目标由“{old}”改为“{new}”"
  replaced: "“{old}”改为“{new}”"
  key: "{key} 原为 {old}，现为 {new}"
calibration_gap: "差距最大的一组，预计为 {worst_promised:pct}，实际为 {worst_observed:pct}。"
hand_over:
  intro: "{n:cases}中有 {handed:count} {unit_alone}转了人工。它们既不算对也不算错，但仍计入代价（如已设定）和分数类指标。"
  none_handed: "{n:cases}无一转人工。"
  handed: 转人工
  share: 占该类比例
  most: "共 {n:count} 类，以下是转人工最多的 {shown:count} 类。"
  rule_title: 转人工的范围
  rule:
    below: "置信度低于 {below:exact}"
    between: "分数不低于 {low:exact} 且低于 {high:exact}"
    between_lower: "分数高于 {low:exact} 且不高于 {high:exact}"
    from: "分数不低于 {cut:exact}"
    from_lower: "分数不高于 {cut:exact}"
    none: 无
    all: 全部
    logged: 按判定记录
  move:
    rule: "把{rule}的{noun}转人工，其余由模型处理。"
    none: "凡模型给出答案的{noun}，都不再转人工。"
    all: 全部转人工。
    threshold: "不再转人工，直接{flag}{rule}的{noun}。"
    clears: "把{rule}的{noun}转人工，其余由模型放行；模型不再自行{flag}。"
  effect: "届时自动处理率{share_change}，其准确率{accuracy_change}。"
  effect_from_none: "届时模型自行处理 {share}，其准确率为 {accuracy}。"
  optimistic: 该规则正是用这批数据选出的，以上数字偏乐观。
  alternative: "最佳备选方案是把{rule}的{noun}转人工。"
  alternative_whole: "最佳备选方案的转人工范围：{rule}。"
  hold:
    doubt: 数据存疑期间，不建议调整转人工的范围。
    unsafe: 不建议调整：备选方案在某项要求上表现更差。
    more_mistakes: 不建议调整：备选方案多判错的数量，比省下的人工处理量还多。
    hands_over_everything: 不建议调整：最优方案几乎全部转人工，那就用不着模型了。
    no_skill: 不建议调整：即使取最优方案，也不比不用模型更好。
    small: "不建议调整：收益太小，不值得一改。"
    unclear: "没有明显更好的转人工方案。"
    waived: 另有更好的转人工方案，但这一问题已获豁免。
    few: 另一方案看起来更好，但应先处理首页提出的问题。
    second_best: "调整转人工的范围优于现状，但换用候选模型更好。"
    harms_class: "不建议调整：备选方案在某一类别上差得多。"
    lapse: "这些数字包含已经过去的异常时段，暂不建议据此调整。请先单独评估此后的时段。"
    fall: "这些数字混合了变差前后的时段，暂不建议据此调整。请先单独评估最近的时段。"
    overload: "不建议调整：最近几期团队已超负荷，备选方案还会增加工作量。"
  why:
    cost_per_case: "在允许的方案中，它在{source:term}上代价最低。"
    automation_rate: "在允许的方案中，它在{source:term}上自动处理率最高。"
  keeps: "挑选时只考虑在该数据上满足各项总体要求的方案，并尽量留出余量。"
  capacity: "它在该数据上转人工的比例不超过 {rate:pct}，在团队的处理能力之内。"
  chart: "模型处理 {low:pct} 的{noun}时{metric:metric}为 {fewest}，处理 {high:pct} 时为 {most}"
  read:
    confidence: "模型优先处理最有把握的{noun}，越往右，接手的{noun}越难。图中为测试数据。"
    score: 每个点是在该自动处理率下最好的分数段，按测试数据事后挑选。
  corrected: "该规则是用这批数据选出的，效果偏乐观；总代价已据此修正。"
models:
  title: 全部模型
  model: 模型
  unanswered: 未作答
  intro: "在同一批{noun}上按{metric:metric}排序。{n:count} 个候选模型中难免有碰巧显得更好的，因此下结论所需的证据比单看可能范围更多。“未作答”指答案无法使用或转人工的比例。"
  cheapest: "在不明显差于当前模型的候选模型中，{name:label}最便宜：每 {batch:cases}的调用费用为 {price}，当前模型为 {today}。"
  thin: "但样本太少，还不能确认它同样好：{subject}最多可能差 {loss}。"
  current: "没有更便宜的模型可以替代：当前模型每 {batch:cases}的调用费用为 {today}，更便宜的要么明显更差，要么不达标。"
  unproven: "本次审计未能证明有更便宜的模型可以替代：当前模型每 {batch:cases}的调用费用为 {today}。"
  lowest: "没有标价更低的候选模型：当前模型每 {batch:cases}的调用费用为 {today}。"
  best: "{n:count} 个候选模型中{name:label}最好，且明显优于当前模型。"
  all_worse: "{n:count} 个候选模型都明显差于当前模型。"
  none_better: "{n:count} 个候选模型都不明显优于当前模型。"
  too_thin: "样本太少，{names:labels}孰优孰劣还看不出来。"
  in_units: "{amount}（单位同{column:label}）"
charts:
  alt:
    x: "横轴：{label}。"
    y: "纵轴：{label}。"
  stretched: "{label}，对数刻度"
  no_value: "这批数据算不出{metric:metric}"
  chance: 随机猜测
  required: 目标值
  changed: 配置有变
  cost_today: 当前代价
  other_cases: 其他样本
  kept_promise: 理想情况
  roc: "正类样本的分数有 {value:pct} 的机会高于其他样本（ROC）"
  precision_recall: "综合各阈值，精确率平均为 {value:pct}；随机猜测为 {prevalence:pct}"
  gains: "分数最高的 {flagged:pct} 样本包含了 {caught:pct} 的正类"
  trade_off: "阈值越低检出越多；召回率与精确率在 {cut:num} 附近最接近"
  cost: "阈值不同，测试数据上的总代价低至 {low:roughly}，高至 {high:roughly}"
  histogram: "正类与其他样本的分数有 {overlap:pct} 重叠"
  reliability: "分数与实际结果无明显偏差（预计 {promised:count} 例，实际 {observed:count} 例）"
  small_gap: "分数与实际结果确有偏差，但幅度不大（预计 {promised:count} 例，实际 {observed:count} 例）"
  real_gap: "分数与实际结果的偏差并非偶然（预计 {promised:count} 例，实际 {observed:count} 例）"
  miscalibrated: 分数不能当作真实概率：有些分组明显偏离对角线
  confidence: "平均置信度为 {promised_share:pct}，实际准确率为 {right_share:pct}"
  weakest_class: "图中{name:label}的{metric:metric}最低，为 {value}"
  heat_map: "{accuracy:pct} 的样本判对，位于对角线上。颜色越深，占本行的比例越高。"
  rose: "{metric:Metric}从 {first} 升至 {last}"
  fell: "{metric:Metric}从 {first} 降至 {last}"
  same: "{metric:Metric}期初和期末均为 {first}"
  level: "{metric:Metric}从 {first} 变为 {last}，两者可能范围重叠"
  axis:
    recall: 召回率
    precision: 精确率
    fpr: 误报率
    flag_rate: 标记率
    threshold: 阈值
    cost: 总代价
    score: 分数
    share: 占本类的比例
    promised: 预测概率
    observed: 实际发生率
    confidence: 置信度
    right: 准确率
    automated: 自动处理率
  decay.found: "{measure}自{since}起从 {before:value} 逐步{moved} {now:value}"
  decay.fall: "{measure}仅{at}一期就从 {before:value} {moved} {now:value}"
  decay.earlier_fall: "{measure}在{at}骤然变差：此前 {before:value}，现为 {now:value}"
  decay.recovering: "{measure}已恢复到 {now:value}，仍不及{since}的 {before:value}"
  went: "{metric:Metric}从 {first} 变为 {last}"
  across_change: "{metric:Metric}从 {first} 变为 {last}，其间判定方式有调整"
  worse_lately: "{metric:Metric}为 {last}，明显差于上期"
  gap_elsewhere: "分数并非真实概率：校准检查发现了偏差，只是图中的分组未能体现"
  confidence_off: "置信度明显失准：平均置信度 {promised_share:pct}，实际准确率 {right_share:pct}"
  in_real_use: "{title}（按实际业务的构成）"
fairness:
  intro: "有利结果是{favourable:label}，一个群体中获得该结果的比例称为获选率。影响比是本组获选率与参照组之比，1 表示一视同仁。召回率、误报率和精确率均针对{name:label}，差距为本组减去参照组。"
  on_test: 以下均按测试数据原样计算，未折算到实际业务的类别比例。
  limits: 这些指标可能相互冲突：各群体的真实情况不同时，任何有用的模型都无法让它们同时相等。它们只提示该从何处查起，不构成法律意见。
  favours: "获得有利结果（{favourable:label}）的{noun}占 {value}"
  false_alarms: "实际为{negative:label}的{noun}中有 {value} 被误报"
  alone: "{group}时，{clause}"
  against: "{group}时，{clause}，而{reference}时为 {there}"
  as_ratio: "{clause}；前者是后者的 {value} 倍"
  as_gap: "{clause}；差距为 {value}"
  subject: "“{column}”各群体的{subject}"
  worst: "表中数值取自此项最差的一组：{clause}。"
  not_judged: "有 {n:count} 个群体样本太少，未作评判。"
  caution: "但群体间的差距会因此扩大，须先行评估：{clause}。"
  of_alternative: "{title}会扩大群体间的差距：{clause}。"
  protected_challenger: "候选模型{name:label}的阈值因{column:label}而异，因此无论表现如何都不建议采用。"
  threshold_unknown: 仅凭分数无法得知谁会获得有利结果，因此无法评估调整阈值对各群体的影响。
  reference:
    named: "参照组是{group}的群体。"
    most_favoured: "参照组是{group}的群体，在可作参照的群体中获选率最高。"
  is_reference: 参照组
  nothing_compared: 比较需要参照组和至少另一个群体都有足够的样本，目前无法比较。
  clear: 幅度较大且并非偶然的差距以“!”标出。
  none_clear: 未见幅度较大且并非偶然的差距；但可能范围较宽时，不能据此排除差距。
  gap: 差距
  unknown: "有 {n:cases}（{share:pct}）所属群体不明，不作参照组。"
  small: "有 {n:count} 个群体不足 {cases:count} 例，不作评判，也不列出。"
  alternatives: "在同一批{noun}上，现行判定与其他方案的最低影响比和最大差距："
  pair: "{group:label}对比{reference:label}"
  pairs: 对比的群体
  handed_over: "转人工比例"
  in_brief: "获选率是得到{favourable:label}的比例，影响比是本组获选率与参照组之比。"
  rates_of: "召回率、误报率和精确率均针对{name:label}。"
  not_legal: "以上数字只提示该从何处查起，不构成法律意见。"
  under_the_advice: "采用建议的调整后，两组的比率如下。"
mistakes:
  all_land: "{total:count} 例错误全部误判为{predicted:label}，{truth:label}有 {share_of_class:pct} 被归入此类。"
  most_land: "{total:count} 例错误中有 {landed:count} 例误判为{predicted:label}，{truth:label}有 {share_of_class:pct} 被归入此类。"
  dearest: "代价最高的是把{truth:label}误判为{predicted:label}：共 {count:count} 例，代价 {cost:money}。"
  furthest: "偏差最大的是把{truth:label}判为{predicted:label}，相差 {distance:count} 级，共 {count:count} 例。"
  near: "{total:count} 例错误中有 {share:pct} 只差一级。"
  all_near: "{total:count} 例错误都只差一级。"
  one_answer: "{truth:label}共 {support:count} 例，有 {mistakes:count} 例误判为{predicted:label}，占全部错误的 {share:pct}。"
  several_answers: "{truth:label}共 {support:count} 例，判错 {mistakes:count} 例，占全部错误的 {share:pct}，最常误判为{predicted:label}。"
  only_tiny: "共判错 {total:count} 例，均属样本不足 {cases:count} 例的类别。"
  title: 优先改进的类别。
  by_count: 按判错例数从多到少排列。
  by_cost: 按错误代价从高到低排列。
  count: 判错例数
  share: 占全部错误
  taken_for: 最常误判为
  answer: "{name}（占 {share:pct}）"
  others: "其余 {n:count} 类"
  leaning: "其中 {share:pct} 偏向{name:label}一端。"
multilabel:
  missed: "共漏标 {n:count} 个标签，最多的是{name:label}（{most:count} 个）。"
  added: "共多标 {n:count} 个标签，最多的是{name:label}（{most:count} 个）。"
  none_missed: "没有漏标。"
  none_added: "没有多标。"
  swapped: "有 {count:cases}漏标了{truth:label}，同时多标了{predicted:label}。"
  true_cases: "实际带有"
  outcomes.tp: "标对"
  outcomes.fn: "漏标"
  outcomes.fp: "多标"
  outcomes.tn: "正确未标"
  matrices: "每一行是一个标签的完整混淆矩阵：标对（TP）、漏标（FN）、多标（FP）和正确未标（TN）。每{unit}{noun}在每一行各计一次。"
  by_count: "错误最多的标签排在前面。"
  by_cost: "错误代价最高的标签排在前面。"
  absent: "有 {n:count} 个标签没有真实样本（{names:labels}）。宏平均不含这些标签，而 scikit-learn 将其记为 0；多标这些标签仍计入微平均和汉明损失。"
  swaps: "最常见的标签互换"
  swaps_intro: "互换是指同一{unit}{noun}漏标了一个标签，又多标了另一个。漏标或多标不止一个时，每一对各计一次。"
  label_missed: "漏标的标签"
  label_added: "多标的标签"
  share_swapped: "占前者真实样本的比例"
  move: "按本报告的建议，为每个标签单独设置阈值。"
  moves: "采用后，{subject}将从 {today:value} 变为 {advised:value}。"
  cheapest: "每个标签取在{source:lower_term}上代价最低的阈值，表中数字均在测试数据上测得。"
  best_balance: "由于未给出代价，每个标签取在{source:lower_term}上 F 分数最高的阈值，表中数字均在测试数据上测得。"
  keeps: "只考虑了在该数据上满足该标签各项要求的阈值，并尽量留出余量。"
  today: "当前{title}"
  no_advice.one_class: "无法为{names:labels}建议阈值：在用于选择阈值的数据中，该标签要么全都有，要么全都没有。"
  no_advice.no_threshold_keeps_all: "对{names:labels}，没有任何阈值能同时满足全部要求，需要改进模型或调整要求。"
  counts: "所有标签合计：TP = {tp:count}，FP = {fp:count}，FN = {fn:count}，TN = {tn:count}。宏平均是有真实样本的各标签的简单平均；加权平均按各标签的真实样本数加权。"
  statements.micro_recall: "真实标签中有 {value} 被标出"
  statements.micro_precision: "所标标签中有 {value} 正确"
  statements.subset_accuracy: "{value} 的{noun}标签完全正确"
  statements.no_micro_precision: "模型没有标出任何标签"
  most_mistaken: "{n:count} 个标签中错误最多的 {shown:count} 个"
  dearest: "{n:count} 个标签中错误代价最高的 {shown:count} 个"
  next: "除第一页所列外，还有 {n:count} 个标签出错，下表列出其后的 {shown:count} 个。"
  many_without: "有 {n:count} 个标签未给出阈值建议，名单和原因见 HTML 报告。"
discovery:
  singles: "本次审计排查了 {n:count} 列，寻找模型表现较差的群体。"
  pairs: "本次审计排查了 {n:count} 列及其两两组合，寻找模型表现较差的群体。"
  found: "排查只用了一半{noun}；以下 {n:count} 个群体在另一半中同样明显较差。"
  none: "用预留的另一半{noun}验证后，没有发现这样的群体。群体较小或差距较小时可能查不出来；不足 {cases:cases}的群体不作评判。"
  none_overall: "按相同的真实类别比例折算，没有发现总体上更差的群体。群体较小或差距较小时可能查不出来；不足 {cases:cases}的群体不作评判。"
  trade_offs:
    mistakes: "以下 {n:count} 个群体的某一类错误明显偏多；但按相同的真实类别比例折算，错误总数不高于其余样本。"
    cost: "以下 {n:count} 个群体的某些错误明显偏多；但按相同的真实类别比例折算，总代价不高于其余样本。"
  too_few: "{noun}太少，无法排查：一个群体和其余部分各需至少 {cases:cases}。"
  no_columns: 没有可用于排查薄弱群体的列。
  how_to_read: "表中数字基于全部{noun}，并附 {confidence:pct} 可能范围。“其余各组”指该群体以外的全部{noun}，已按该群体的真实类别比例折算；最后一列是该群体超出这一水平的部分。这些群体是因表现差而被挑出的，下次的差距可能略小；所列条件也未必就是原因。"
  overlap: 各群体可能互有重叠，最后一列不能相加。
  group: 群体
  counted: 指标
  excess: 多错例数
  failing:
    error_rate: 错误率
    fnr: 漏报率
    fpr: 误报率
    fnr_of_class: "{name:label}的漏报率"
    fpr_of_class: "误判为{name:label}的比例"
  fails:
    error_rate: "模型判错了 {rate:pct} 的{noun}，其余按相同类别比例折算为 {rest:pct}"
    fnr: "模型漏掉了 {rate:pct} 的{positive_nouns}，其余为 {rest:pct}"
    fpr: "{rate:pct} 的{negative:label}{noun}被误报，其余为 {rest:pct}"
    error_rate_plain: "模型判错了 {rate:pct} 的{noun}，其余为 {plain_rest:pct}"
    error_rate_both: "模型判错了 {rate:pct} 的{noun}，其余为 {plain_rest:pct}（按相同类别比例折算为 {rest:pct}）"
    fnr_of_class: "模型漏掉了 {rate:pct} 的{name:label}{noun}，其余为 {rest:pct}"
    fpr_of_class: "其他类别的{noun}有 {rate:pct} 被误判为{name:label}，其余按相同类别比例折算为 {rest:pct}"
  searched: 已排查：
  skipped: 未排查：
  because: "{names:labels}（{reason}）"
  why:
    id: 编号
    free_text: 自由文本
    dates: 日期
    nested: 列表或对象
    mixed: 数字与文字混杂，或数字带有格式
    many_values: 各取值的样本都太少
    one_value: 取值全部相同
    ambiguous: 有多列同名
    not_in_every_file: 部分文件缺少此列
    truth: 等同于真实类别
    prediction: 等同于模型的判定
    score: 与分数重复
    mistakes: 本身就是对错的标记
    other: 不适合排查
  stark: "另有薄弱环节：{where}时，{fails}。"
  plainly.rates: "{where}时，实际错误率为 {rate:pct}，其余为 {rest:pct}。"
  plainly.mix: "{where}时，实际错误率为 {rate:pct}，其余为 {rest:pct}，原因是这一群体中{commoner:label}占比更高。"
  in_brief: "“额外”指该群体超出其余样本错误率的部分。用来划分群体的列未必就是原因。"
groups:
  rest: 其余
  rest_at_mix: 其余按相同类别比例折算
  blank: （空白）
  other: （其他）
  band:
    any: 任意数值
    below: "低于 {high:exact}"
    from: "不低于 {low:exact}"
    between: "不低于 {low:exact} 且低于 {high:exact}"
  is: "{column:label}为{value:label}"
  is_in_band: "{column:label}{band}"
  is_blank: "{column:label}为空"
  is_small: "{column:label}取某个罕见值"
  small: "{n:count} 个样本太少而不列出的分组"
  is_other: "{column:label}取较少见的值"
slices:
  title: "按{column:label}分组，{metric:metric}最差的在前"
  gaps: "有 {n:count} 组明显差于其余各组，以“!”标出。"
  gap: "{value:label}的{measure}为 {here}，其余各组按相同类别比例折算为 {elsewhere}。"
  unranked_title: "按{column:label}分组"
  differently: "标“!”的几组各有各的问题。"
  misses_more: "{value:label}漏报偏多：{metric:metric}为 {here}，其余各组为 {elsewhere}。"
  alarms_more: "{value:label}误报偏多：{metric:metric}为 {here}，其余各组为 {elsewhere}。"
  score_bands: 这些分组就是分数的档位，判定结果由分数决定，各档指标本就不同，因此不作比较。
  here: 本组
  elsewhere: 其余各组
  excess_mistakes: 多错例数
  excess_cost: 额外代价
  no_gap: 没有哪一组明显差于其余各组。
  small: "有 {n:count} 组不足 {cases:count} 例，不作评判，也不列出。"
  merged: "为保护隐私，不足 {cases:count} 例的分组，连同可用来反推它们的分组，已并入“（其他）”。"
  worst: "共 {n:count} 项，此处列出 {shown:count} 项，全部结果见 report.json。"
  too_small: 样本太少，不作评判
  money_rounded: "此处与金额有关的数字只保留两位有效数字，以免反推出单个样本的金额。"
  plain_gap: "{value:label}的{measure}为 {here}，其余各组为 {elsewhere}。"
  how_to_read: "最后一列指按本组的真实类别比例，超出其余各组错误率的部分。除召回率和误报率外，其余各组的数值也按这一比例折算。"
  measure: "{metric:metric}"
  measure_of_class: "{name:label}的{metric:metric}"
  elsewhere_at_mix: "其余（按相同类别比例）"
  whole: "整体"
  of_column: "{column}：{name}"
  none_worse: "按{columns:labels}分组，共评判 {n:count} 组，没有哪一组明显差于其余各组。"
  these_worse: "以下分组明显差于其余各组。"
  extra: "“多错”指该组超出其余各组错误率的部分。一类错误少了，会抵消另一类多出的数量。"
  extra_cost: "“额外代价”指该组各类错误合计，比按其余各组的错误率多出的代价。“–”表示合计并未多出。"
  about: "约 {cost:roughly}"
  unmet: "标“!”的分组未达标，或尚不能证明达标。"
  thin: "按{column:label}分组时，{names:list}各自核查不足 {cases:count} 例，未作评判。"
  small_in_sample: "有 {n:count} 组核查不足 {cases:count} 例，不作评判，也不列出。"
  thin_intro: "以下分组看来偏弱，但核查数量太少，尚不能下结论。"
  thin_weak: "{where}时，模型看来偏弱，但核查数量太少，尚不能下结论，请加查。"
  thin_others: "另有 {n:count} 组也是如此。"
comparisons:
  previous: 与上期相比
  previous_better: "从{metric:metric}看，模型好于上期。"
  previous_worse: "从{metric:metric}看，模型差于上期。"
  previous_unproven: "从{metric:metric}看，尚不能证明与上期有差别。"
  previous_tolerated: "从{metric:metric}看，模型不如上期，但尚未达到警告标准。"
  previous_undefined: "至少有一期的{metric:metric}无法计算，两期无从比较。"
  fallen_worse: "与上期相比，{fallen:metric}和{metric:metric}都明显变差。"
  fallen_better: "与上期相比，{fallen:metric}明显变差，{metric:metric}则有所改善。"
  fallen_unproven: "与上期相比，{fallen:metric}明显变差，{metric:metric}的变化则可能只是随机波动。"
  fallen_undefined: "与上期相比，{fallen:metric}明显变差；{metric:metric}至少有一期无法计算。"
  challenger_undefined: "{name:label}与当前模型至少有一方的{metric:metric}无法计算，无从比较。"
  fixed_mix: 上期数字已按本期的类别比例折算，以免把样本构成的变化误当成模型的变化。
  left_out: "上期缺少 {n:count} 个类别（{names:labels}），两期的数字都不含这些类别。"
  breaks: "它在{subjects:list}上不达标，且不如当前模型。"
  cost_change: "总代价从 {before:money} 变为 {now:money}，其中样本量变化带来 {volume:signed}，类别比例变化带来 {mix:signed}，模型错误的数量和金额带来 {model:signed}。"
  moved: "{subject}从 {before:value} {moved} {now:value}"
  rest:
    held: "其余部分保持稳定（上期 {before:value}，本期 {now:value}）。"
    unclear: "其余部分未见明显变化（上期 {before:value}，本期 {now:value}）。"
    worse: "其余部分也有退步（上期 {before:value}，本期 {now:value}）。"
    better: "其余部分有所改善（上期 {before:value}，本期 {now:value}）。"
    others: "另有 {n:count} 组也明显退步。"
  slices:
    title: "按{column:label}分组，与上期相比"
    worse: "明显退步：{names:list}。"
    better: "明显改善：{names:list}。"
    none: 单看各组，均未见明显变化。
    new: "本期新出现：{names:list}。"
    gone: "本期不再出现：{names:list}。"
    left_out: "有 {n:count} 组因某一期样本太少，未作比较。"
    method: 分组一多，难免有几组出现偶然波动，因此判定标准比表中的可能范围更严。
  challenger: "候选模型{name:label}"
  challenger_better: "在同一批样本上，从{metric:metric}看，{name:label}好于当前模型。"
  challenger_worse: "在同一批样本上，从{metric:metric}看，{name:label}差于当前模型。"
  challenger_unproven: "从{metric:metric}看，{name:label}与当前模型孰优孰劣尚无定论。"
  challenger_trade_off: "{name:label}与当前模型各有得失，难分优劣。"
  more_cases: "若差距确如目前所见，大约再有 {n:count} 例即可分出高下。"
  level: 两者目前持平，增加样本也未必能分出高下。
  swap_title: 换入与换出。
  newly_flagged: "它会多{flag} {cases:cases}，其中有 {positives:positives}（{share:pct}）。"
  newly_passed: "它不再{flag} {cases:cases}，其中有 {positives:positives}（{share:pct}）。"
  both_decide: "只计两个模型都自行处理的{noun}。"
  trades: 更准的一方自动处理率也更低；未设定代价，两者无法权衡。
  trade_off: 各有得失
  current: 当前模型
  before: 上期
  now: 本期
  difference: 差值
  better: 更好
  worse: 更差
  unproven: 可能只是偶然
  periods: 各时段趋势
  latest: "共 {n:count} 个时段，以下为最近 {shown:count} 个。"
  periods_hidden: "有 {n:count} 个时段不足 {cases:count} 例，未列出。"
  periods_merged: "为保护隐私，不足 {cases:count} 例的时段，连同可用来反推它们的时段，均未列出。"
  history: 历次审计
  spec_changed: 配置有变
  threshold_changed: 阈值有变
  skipped: 以下文件无法读取，已跳过：
  other_models: "有 {n:count} 份结果属于其他模型（名称或配置文件不同），未计入。"
  slightly_better: "略好"
  slightly_worse: "略差"
  challenger_slightly_better: "在同一批样本上，从{metric:metric}看，{name:label}好于当前模型，但差距小到可以忽略。"
  challenger_slightly_worse: "在同一批样本上，从{metric:metric}看，{name:label}差于当前模型，但差距小到可以忽略。"
  both_sides: "它的{gains:list}明显更好，{losses:list}则明显更差。"
  in_real_use: "比较按实际业务中的类别比例进行。"
  held_back: "检验一多，难免有一项碰巧显著，因此判定标准比表中的可能范围更严。"
  at_threshold: "此处阈值取 {to:cut}，标记率不超过当前。"
  cut_for.flag_rate: "标记率与当前相同时的{name:label}"
  cut_for.capacity: "复核能力以内的{name:label}"
  cut_for.targets: "按目标另设阈值的{name:label}"
  cut_for.hand_over: "按目标另设转人工范围的{name:label}"
  at_hand_over: "转人工：{to}。"
  promised: "此前承诺"
  at_todays_mix: "{figure}（按本期类别比例折算）"
  before_at_mix: "上期（按本期类别比例）"
  share_of_cases: "占比：上期 {before:pct}，本期 {now:pct}"
  side_by_side: "候选模型{name:label}在同一批{noun}上的表现如下。后几列是它相对于当前模型的表现。"
  measure_where: "{where}时的{measure}"
  at_first: "变化前"
  since: "自 {since} 起"
  steady_periods: "本期内部的 {n:count} 个时段之间未见明显下滑。"
  steady_editions: "在 {n:count} 期报告中未见明显下滑。"
  no_trend: "现有 {n:count} 期记录，未评判变化趋势。"
data:
  counted: "按计数列展开，共 {n:cases}。"
  all_used: "共读入 {n:count} 行，没有筛除或丢弃任何一行。"
  read: 读入
  filtered: 筛除
  dropped: 丢弃
  used: 采用
  rows_used: 采用的行数
  of: "{used:count} / {selected:count}"
  not_selected: "不在本次审计范围内：{reasons}"
  filtered_by:
    where: "{n:count} 行不符合筛选条件。"
    window: "{n:count} 行在时间窗口之外。"
    immature: "{n:count} 行的标签尚未成熟。"
    no_outcome: "{n:count} 行因被标记而没有结果。"
    tied: "{n:count} 行标注票数持平。"
  window: "时间窗口为{first:date}至{last:date}。"
  time_zones: "日期按时区{names:labels}计。"
  mature: "截至{day:date}的样本视为标签已齐全。"
  optional: "{role:term}为可选项，本次没有。"
  version: "模型版本为{version:label}。"
  absent: "标签文件未列出的样本按{name:label}计。如果样本一经标记就不会再产生标签，那么部分误报其实是命中。"
  unmatched: "有 {n:count} 条标签找不到对应的样本。"
  where: "只采用{column:label}为{names:labels}的行。"
  unseen: "配置中{column:label}的取值{names:labels}在数据中并未出现。"
  coverage: 哪些样本有标签
  labelled: 有标签
  unlabelled: 无标签
  covered: 覆盖率
  mix: 类别比例
  unread: "{name:label}的部分输出提取不出标签，{share:pct} 的样本因此计为错误。"
  unread_such_as: "这类输出有{unread:labels}等。"
appendix:
  arithmetic: 计算过程
  counts: "以{name:label}为正类：TP = {tp:count}，FP = {fp:count}，FN = {fn:count}，TN = {tn:count}，总数 N = {n:count}。各项微平均都等于准确率。"
  decided: "转人工的{noun}不计在内。"
  sums: R 为判对的样本数；t 为各类别的实际样本数，p 为判为该类的样本数。平衡准确率等于宏平均召回率。
  formula: 公式
  worked: 代入本次数据
  macro: 各类之和 / 类别数
  weighted: （各类样本数 × 数值）之和 / N
  swapped: 如果正类与负类对调
  swapped_intro: 精确率、召回率和 F1 分数取决于以哪一类为正类，准确率和 MCC 则不受影响。
  positive: 正类
  candidates: 其他备选阈值在测试数据上的表现
  rule: 挑选规则
  at_test_mix: "本表按测试数据的类别比例计算；建议中的数字按实际使用时的比例计算。"
  uncorrected: "本表的代价是直接算出的。阈值 {cut:cut} 是用同一批数据选出的，结果偏乐观，因此建议中已作修正，预计为 {cost:money}。"
provenance:
  spec: 配置
  rows: "{n:count} 行"
  hashes: 文件校验值采用 SHA-256。
  more: "另有 {n:count} 个文件，见 report.json。"
  commit: "Git 提交 {commit}。"
  dirty: "Git 提交 {commit}，另有未提交的改动。"
  unchecked: "Git 提交 {commit}，未检查是否有未提交的改动。"
  no_commit: "配置位于 Git 仓库中，但未能读取提交记录。"
  last_review: "上次人工复核：{day:date}。"
  reviewer: 复核人
  decision: 复核意见
  date: 日期
  signature: 签名
  in_full: "全部指标、检查和图表见 HTML 页面；设置 report.detail: full 后，本文档也会完整列出。"
review:
  id: 编号
  truth: 实际类别
  prediction: 模型判为
  score: 分数
  confidence: 置信度
  cost: 代价
  picked_as: 入选原因
  true_label: 复核后的类别
  reviewer: 复核人
  note: 备注
  from_data: "{name}（原始数据）"
  reasons: {costliest: 代价最高, most confident: 模型最有把握, random: 随机抽取}
explain:
  formula: 公式
  rule: 触发条件
  misleads: 何时会误导
  why: 为什么重要
  cure: 建议
  settings: 可调参数及默认值

# name：通用术语。plain：首页指标卡的标题，竖线后为刻度说明。phrase：用于首页的句子。
metrics:
  accuracy:
    name: 准确率
    plain: 准确率
    phrase: 准确率
    means: 判断正确的样本占全部样本的比例
    formula: 判断正确的样本数 / 样本总数
    misleads: 某一类很少见时，即使这一类全部漏掉，准确率仍然很高。
    cure: 与一律判为多数类的结果对照，并结合召回率、精确率和 MCC 来看。
  balanced_accuracy:
    name: 平衡准确率
    plain: 平衡准确率
    phrase: 平衡准确率
    means: 各类别召回率的平均值，不论类别大小
    formula: 各类别召回率的平均值；多标签时为各标签（召回率 + 特异度）/ 2 的平均值
    misleads: 某一类很少见时，看不出被标记的样本中有多少是误报。
    cure: 结合精确率来看。
  precision:
    name: 精确率
    plain: 精确率
    phrase: 精确率
    of_class: 精确率
    means: 被标记的样本中，确属正类的比例
    formula: TP / (TP + FP)
    misleads: 只标记最有把握的一例，就可能达到 100%；正类越少见，精确率越低。
    cure: 结合召回率来看；测试集若经过重新配比，请设置 production_prevalence。
  recall:
    name: 召回率
    plain: "{positive_nouns}召回率"
    phrase: "{positive_nouns}召回率"
    of_class: 召回率
    means: 正类样本中被检出的比例
    formula: TP / (TP + FN)
    misleads: 全部标记即可达到 100%；若只核实被标记的样本，算出来也是 100%。
    cure: 结合精确率或标记率来看。
  specificity:
    name: 特异度
    plain: 特异度
    phrase: "其余{noun}中正确{passed}的比例（特异度）"
    means: 负类样本中被正确放行的比例
    formula: TN / (TN + FP)
    misleads: 正类很少见时，即使特异度达到 99%，被标记的样本仍可能多为误报。
    cure: 结合精确率来看。
  npv:
    name: 阴性预测值
    plain: 阴性预测值
    phrase: "{passed}的{noun}中判对的占比（阴性预测值）"
    means: 被放行的样本中，确属负类的比例
    formula: TN / (TN + FN)
    misleads: 正类很少见时，无论模型好坏，该值都接近 100%。
    cure: 结合召回率来看。
  fpr:
    name: 误报率
    plain: 误报率
    phrase: 误报率
    means: 负类样本中被误报的比例
    formula: FP / (FP + TN)
    misleads: 负类基数很大时，即使误报率很低，误报数也可能超过正类总数。
    cure: 结合精确率和误报数来看。
  fnr:
    name: 漏报率
    plain: 漏报率
    phrase: 漏报率
    means: 正类样本中未被检出的比例
    formula: FN / (TP + FN)
    misleads: 只要全部标记，漏报率就是 0。
    cure: 结合精确率或标记率来看。
  f1:
    name: F1 分数
    plain: 精确率与召回率的综合分 | 满分为 1
    phrase: "F1 分数（兼顾漏报与误报）"
    means: 综合精确率与召回率，满分为 1
    formula: 2 TP / (2 TP + FP + FN)
    misleads: 不区分漏报与误报的轻重，也不计真负例；换一个类别作正类，数值就会不同。
    cure: 设定代价或改用 fbeta，并结合 MCC 来看。
  fbeta:
    name: F-beta 分数
    plain: 精确率与召回率的加权综合分
    phrase: "F-beta 分数（按权重兼顾漏报与误报）"
    means: "与 F1 分数类似，但召回率的重要性按精确率的 {beta:exact} 倍计"
    formula: (1 + β²) TP / ((1 + β²) TP + FP + β² FN)
    misleads: β 并非代价之比，得分最高的模型未必代价最低。
    cure: 能确定代价时，请直接设定代价。
  mcc:
    name: MCC
    plain: 判定与实际的相关性 | 0 相当于随机猜测，1 为全部正确
    phrase: "MCC（判定与实际的相关性）"
    means: 即马修斯相关系数，衡量判定与实际的相关性；0 相当于随机猜测，1 为全部正确
    formula: (TP TN − FP FN) / √((TP + FP)(TP + FN)(TN + FP)(TN + FN))；多类别时用完整矩阵
    misleads: 虽然兼顾四种判定结果，但仍受正类占比影响：召回率和特异度同为 90%，类别均衡时 MCC 为 0.80，正类占 1% 时仅为 0.26。
    cure: 类别比例相同时才可相互比较。
  kappa:
    name: Kappa 系数
    plain: 判定与实际的一致性 | 0 相当于随机猜测，1 为全部正确
    phrase: "Kappa 系数（一致程度）"
    means: 扣除偶然因素后的一致程度；0 相当于随机猜测，1 为全部正确
    formula: (准确率 − 偶然一致率) / (1 − 偶然一致率)
    misleads: 实际的类别比例和模型判出各类的比例，都会影响其数值。
    cure: 类别比例相同时才可相互比较；建议优先参考 MCC。
  flag_rate:
    name: 标记率
    plain: 标记率
    phrase: 标记率
    means: 全部样本中被标记的比例
    formula: (TP + FP) / 样本总数
    misleads: 只反映工作量，不反映模型好坏。
    cure: 设置 max_flag_rate，并结合召回率来看。
  macro_precision: &macro
    name: 宏平均精确率
    plain: 宏平均精确率
    phrase: 宏平均精确率
    means: 各类别精确率的简单平均
    formula: 对有实际样本的类别取平均；从未判出的类别，精确率按 0 计
    misleads: 仅有几例的小类别，权重也与最大的类别相同。
    cure: 查看各类别的数值及其可能范围。
  macro_recall:
    <<: *macro
    name: 宏平均召回率
    plain: 宏平均召回率
    phrase: 宏平均召回率
    means: 各类别召回率的简单平均
  macro_f1:
    <<: *macro
    name: 宏平均 F1
    plain: "分清各类别的综合评分 | 1 表示每一类都没有判错"
    phrase: "宏平均 F1（分清各类别的能力）"
    means: "把漏报与误报合成一个分数，各类别同等看待；满分为 1"
  micro_precision: &micro
    name: 微平均精确率
    plain: 总体准确率
    phrase: 总体准确率
    means: 合并全部样本计算；每例只有一个标签时等于准确率
    formula: 合并所有类别计算；每例只有一个标签时等于准确率
    misleads: 结果主要取决于大类别，容易掩盖小类别的问题。
    cure: 结合宏平均指标来看。
  micro_recall: {<<: *micro, name: 微平均召回率}
  micro_f1: {<<: *micro, name: 微平均 F1}
  weighted_precision: &weighted
    <<: *micro
    name: 加权精确率
    plain: 按样本数加权的精确率
    phrase: 按样本数加权的精确率
    means: 各类别精确率按样本数加权平均
    formula: 各类别按实际样本数加权平均
  weighted_recall: {<<: *micro, name: 加权召回率}
  weighted_f1:
    <<: *weighted
    name: 加权 F1
    plain: 按样本数加权的 F1 分数 | 满分为 1
    phrase: 按样本数加权的 F1 分数
    means: 各类别 F1 分数按样本数加权平均
  subset_accuracy:
    name: "子集准确率"
    plain: "标签完全正确的{noun}"
    phrase: "子集准确率（标签全对的比例）"
    means: "既无漏标也无多标的样本所占的比例"
    formula: "所标标签与真实标签完全一致的样本数 / 样本总数"
    misleads: "错一个标签与错多个同样计算；标签越多，数值越低；多数样本没有标签时，一个也不标也能得高分。"
    cure: "与基线比较，并结合宏平均 F1 一起看。"
  hamming_loss:
    name: "汉明损失"
    plain: "逐个标签判断的错误率 | 0 为最佳"
    phrase: "汉明损失（逐个标签的错误率）"
    means: "对每个样本的每个标签所作的判断中，错误所占的比例"
    formula: "（漏标数 + 多标数）/（样本数 × 标签数）"
    misleads: "多数样本不带多数标签，因此一个也不标，损失也接近 0。"
    cure: "与基线比较，并结合召回率和精确率一起看。"
  selection_rate:
    name: 获选率
    plain: 获得有利结果的比例
    phrase: 获选率
    means: 一个群体中获得有利结果的比例
    formula: 本组中被判为有利类别的样本数 / 本组样本总数
    misleads: 它不看真实结果；各群体的真实情况不同时，完全正确的模型也会有不同的获选率。
    cure: 结合召回率差距和误报率差距来看。
  impact_ratio:
    name: 影响比
    plain: 群体间获得有利结果的比例之比 | 1 表示相同
    phrase: 获选率之比（影响比）
    means: 本组获选率与参照组之比；1 表示相同
    formula: 本组获选率 / 参照组获选率
    misleads: 几乎人人都获得有利结果时，即使某一群体被拒的比例高出数倍，它仍接近 1。常用的 0.8 只是经验标准。
    cure: 同时看两组的获选率和误报率差距。
  recall_gap: &gap
    name: 召回率差距
    plain: 群体间的召回率差距
    phrase: 召回率差距
    means: 本组召回率减去参照组；0 表示相同
    formula: 本组召回率 − 参照组召回率
    misleads: 差距有正有负，只设一侧的目标值，另一侧再大也会通过。它以真实标签为准，而标签本身也可能有偏。
    cure: 在要求中同时设定 min 和 max，并核实标签的来源。
  fpr_gap:
    <<: *gap
    name: 误报率差距
    plain: 群体间的误报率差距
    phrase: 误报率差距
    means: 本组误报率减去参照组；0 表示相同
    formula: 本组误报率 − 参照组误报率
  precision_gap:
    name: 精确率差距
    plain: 群体间的精确率差距
    phrase: 精确率差距
    means: 本组精确率减去参照组；0 表示相同
    formula: 本组精确率 − 参照组精确率
    misleads: 即使召回率和误报率都相同，只要正类在各群体中的占比不同，它就不为 0。
    cure: 结合另两项差距来看，并在要求中同时设定 min 和 max。
  cost_per_case:
    name: 每例代价
    plain: 每例代价
    phrase: 每例代价
    means: 平均每个样本的代价
    formula: 总代价 / N
    misleads: 代价设定不准，结果就不准；少数大额样本也可能左右结果。
    cure: 结合其可能范围、不用模型时的代价，以及建议所适用的代价比范围来看。
  value_recall:
    name: 金额召回率
    plain: 金额召回率
    phrase: 金额召回率
    means: 以正类全部漏报的损失为基数，模型挽回的比例
    formula: 已检出正类的漏报代价 / 全部正类的漏报代价
    misleads: 一个大额样本就可能左右结果。
    cure: 查看其可能范围，并结合召回率来看。
  roc_auc:
    name: ROC AUC
    plain: 区分能力 | 0.5 相当于随机猜测，满分为 1
    phrase: "ROC AUC（区分能力）"
    means: 正类样本得分高于负类样本的概率；0.5 相当于随机猜测
    formula: 正类得分高于负类的概率，同分按一半计；多类别时取宏平均
    misleads: 正类很少见时，即使被标记的样本多为误报，AUC 也可能很高；它也反映不出阈值是否合适。
    cure: 结合平均精确率和当前阈值下的代价来看。
  average_precision:
    name: 平均精确率
    plain: 各阈值下的平均精确率
    phrase: 各阈值下的平均精确率
    means: 各阈值下精确率的平均值
    formula: 各阈值下召回率增量 × 精确率之和；多类别时取宏平均
    misleads: 随机猜测的得分等于正类占比，因此类别比例不同时不可比。
    cure: 与正类占比对照。
  log_loss:
    name: 对数损失
    plain: 预测概率的误差 | 越小越好
    phrase: 对数损失
    means: 预测概率的误差，判错时把握越大，惩罚越重；越小越好
    formula: −ln(实际类别的预测概率) 的平均值，概率按机器精度截断
    misleads: 只要有一例以 100% 的把握判错，该例的损失就高达 36，足以左右结果。
    cure: 结合 Brier 分数来看。
  brier:
    name: Brier 分数
    plain: 预测概率的均方误差 | 越小越好
    phrase: "Brier 分数（预测概率的误差）"
    means: 预测概率的均方误差；越小越好
    formula: (概率 − 实际结果)² 的平均值；三类及以上时对各类求和
    misleads: 正类很少见时，即使概率一律预测为 0，误差也很小。
    cure: 与一律判为多数类的结果对照。
  ece:
    name: 校准误差
    plain: 预测概率与实际的偏差 | 越小越好
    phrase: 校准误差
    means: 预测概率与实际发生率的平均偏差（ECE）
    formula: 10 个等宽分箱中 |预测概率 − 实际发生率| 的平均值；多类别时取宏平均
    misleads: 只有 100 例样本时，即使校准无误，也会算出约 0.1 的误差；正类很少见时，即使风险相差一倍，误差也很小。
    cure: 以 miscalibration 检查为准，它已考虑这两点。
  automation_rate:
    name: 自动处理率
    plain: 自动处理率
    phrase: 自动处理率
    means: 全部样本中，无须转人工的比例
    formula: 模型处理的样本 / 全部样本
    misleads: 模型对难例乱猜也能提高它。
    cure: 请与准确率一起看。
  top_k_accuracy:
    name: Top-k 准确率
    plain: "正确答案在前 {top_k} 个之中"
    phrase: "前 {top_k} 个答案的命中率"
    means: "真实类别位于模型前 {top_k} 个答案之中的样本比例"
    formula: 真实类别位于前 top_k 个答案之中的样本 / 全部样本
    misleads: 类别不多时，只列出最常见的几类就能得高分。
    cure: 请与基线比较，并同时看准确率。
  confidence_ece:
    name: 置信度误差
    plain: 置信度与实际准确率的差距 | 0 为最佳
    phrase: 置信度与实际准确率的差距
    means: 置信度与实际准确率的平均差距（首选答案的 ECE）
    formula: 10 个等宽分箱上 |置信度 − 准确率| 的平均值
    misleads: 即使模型完全校准，100 行数据上也约为 0.1。
    cure: 请以 miscalibration 检查为准，它考虑了偶然因素。
  quadratic_kappa:
    name: 二次加权 Kappa
    plain: 等级一致程度 | 1 为完全一致，0 相当于随机猜测
    phrase: "二次加权 Kappa（等级一致程度）"
    means: 扣除偶然因素后的一致程度，错误按相差级数的平方计
    formula: 1 − 级差平方的均值 / 答案打乱后的同一均值
    misleads: 真实类别分布越分散它越高，即使模型没有变化。
    cure: 请与平均级差一起看。
  within_one:
    name: 相差不超过一级
    plain: 判对或只差一级
    phrase: 判对或只差一级的比例
    means: 全部样本中，判对或判为相邻类别的比例
    formula: 相差不超过一级的答案 / 全部样本
    misleads: 只有三个类别时，一律判为中间一类就能得 100%。
    cure: 请与二次加权 Kappa 一起看。
  mean_distance:
    name: 平均级差
    plain: 平均相差的级数 | 0 为最佳
    phrase: 平均相差的级数
    means: 答案与真实类别平均相差几级
    formula: "|真实级别 − 判定级别| 的平均值"
    misleads: 它把各级间距视为相等，还会掩盖少数严重的错误。
    cure: 请查看偏差最大的错误，或设定 costs.matrix。
  price_per_1000:
    name: 每千例调用费用
    plain: "每 1,000 次调用的费用"
    phrase: "每 1,000 次调用的费用"
    means: "每 1,000 例样本调用模型本身的费用"
    formula: "1,000 × columns.price 的平均值"
    misleads: 它不含错误造成的代价。
    cure: 请与每例代价一起看。
  gini:
    name: 基尼系数
    plain: 风险排序能力 | 1 为完美，0 相当于随机猜测
    phrase: "基尼系数（风险排序能力）"
    means: 分数按风险给样本排序的能力；0 相当于随机猜测
    formula: 2 × ROC AUC − 1
    misleads: 只看获批样本时它会偏低，而且它与阈值无关。
    cure: 请在同口径下比较，并查看分数分档。
  ks:
    name: KS 值
    plain: "最佳阈值把{positive_nouns}分出来的能力 | 1 为完美，0 相当于随机猜测"
    phrase: "KS 值（区分{positive_nouns}的能力）"
    means: 在所有阈值下，召回率高出误报率的最大幅度
    formula: 所有阈值下（召回率 − 误报率）的最大值
    misleads: 它只对应某一个阈值，未必是实际所用的；样本少时还会偏高。
    cure: 请与基尼系数一起看。
  observed_expected:
    name: "O:E 比值"
    plain: "{positive_nouns}的实际数除以预测数 | 1 表示与预测相符，大于 1 表示低估了风险"
    phrase: "O:E 比值（实际数与预测数之比）"
    means: 实际例数除以按概率预计的例数；大于 1 表示风险被低估
    formula: 正类样本数 / 概率之和
    misleads: 对一部分样本高估、对另一部分低估，会相互抵消。
    cure: 请与校准斜率一起看。
  calibration_slope:
    name: 校准斜率
    plain: 预测风险的离散程度 | 1 为最佳
    phrase: 校准斜率
    means: 小于 1 表示预测过于极端，大于 1 表示过于保守
    formula: 真实结果对概率的 logit 作逻辑回归所得的斜率
    misleads: 即使所有风险都被高估，它也可能为 1；少数为 0 或 1 的概率也会左右它。
    cure: 请与校准截距和校准图一起看。
  calibration_intercept:
    name: 校准截距
    plain: 预测风险的总体水平 | 0 为最佳
    phrase: 校准截距
    means: 大于 0 表示风险总体被低估，小于 0 表示被高估
    formula: 同一回归在斜率固定为 1 时的截距
    misleads: 样本的类别构成与实际业务不同时，它必然远离 0。
    cure: 请用自然抽样的样本评判，或为样本加权。
  net_benefit:
    name: 净获益
    plain: 每例样本查出的正类数，扣除误报
    phrase: 净获益
    means: 平均每例样本查出的正类数，减去按阈值折算的误报
    formula: "(TP − FP × t / (1 − t)) / N，t 为阈值"
    misleads: 它不会超过正类的占比，而全部干预也可能得到同样的值。
    cure: 请查看决策曲线。
  psi:
    name: 稳定性指数 PSI
    plain: "分数分布与此前数据相比的变化 | 0 表示没有变化，超过 0.1 通常视为漂移"
    phrase: "PSI（分数分布的变化）"
    means: 分数相对基准漂移了多少；超过 0.1 视为漂移
    formula: 各档（本期占比 − 基准占比）× ln（本期占比 / 基准占比）之和
    misleads: 仅一百行数据，偶然因素就能使它达到 0.1；漂移也未必使模型变差。
    cure: 请以 score_shift 检查为准，它考虑了偶然因素。

# pass、found 等键陈述证据。<键>_cure 用于替换 cure。
checks:
  class_imbalance:
    title: 类别不平衡
    rule: "最大类别的数量至少是最小类别的 max_ratio 倍。除非主要指标或目标依赖准确率，否则报告中只作说明，不作警告。"
    why: 各类样本数相差悬殊时，准确率反映不出少数类的表现。
    cure: 以召回率、精确率和代价评判模型，不要只看准确率。
    pass: "最大类别的样本数是最小类别的 {ratio:num} 倍。"
    found: "{largest:label}的数量是{smallest:label}的 {ratio:num} 倍，占全部样本的 {share:pct}。"
    empty: "数据中没有{smallest:label}的样本。"
    judged_otherwise: "{largest:label}的数量是{smallest:label}的 {ratio:num} 倍。本次审计不以准确率评判模型，因此不受影响。"
    judged_otherwise_cure: "无需处理。"
  low_support:
    title: 样本量
    rule: 某个类别不足 min_cases 例。
    why: 样本过少时，一两例的出入就可能改变结论。
    cure: 增加样本，或拉长审计时段。
    pass: "最小的类别{smallest:label}有 {cases:count} 例。"
    found: "有 {thin:count} 个类别不足 {needed:count} 例。{smallest:label}仅 {cases:count} 例，召回率可能低至 {low:pct}，也可能高达 {high:pct}。"
    empty: "有 {thin:count} 个类别不足 {needed:count} 例。{smallest:label}没有样本，无法评估。"
    handed_over: "有 {thin:count} 个类别由模型自行处理的样本不足 {needed:count} 例。{smallest:label}只有 {cases:count} 例，其余都转了人工。"
    few: "有 {thin:count} 个类别的样本不足 {needed:count} 例，{smallest:label}只有 {cases:count} 例。"
    weighted: "{smallest:label}有 {cases:count} 例，但其权重合计还不及 {needed:count} 例可能漏抽的高权重样本。"
  accuracy_trap:
    title: 准确率陷阱
    rule: "准确率比一律判为多数类高出不超过 min_gain，且模型的代价未同时低于两种基准。除非主要指标或目标依赖准确率，否则报告中只作说明，不作警告。"
    why: 模型理应胜过一律给出同一个答案。
    cure: 不宜以准确率为依据，应看召回率、精确率和代价。
    pass: "准确率为 {accuracy:pct}；若一律判为{majority:label}，则为 {baseline:pct}。"
    found: "准确率为 {accuracy:pct}，但一律判为{majority:label}也能达到 {baseline:pct}。"
    judged_otherwise: "准确率为 {accuracy:pct}，一律判为{majority:label}则为 {baseline:pct}。本次审计不以准确率评判模型。"
    judged_otherwise_cure: "无需处理。"
  metric_choice:
    title: 指标选择
    rule: 核心指标只有一个，或在类别不平衡时倚重准确率，或缺少场景所需的指标。
    why: 只看一项指标，容易忽略其他方面的问题。
    cure: 选用两三个互补的核心指标。
    pass: "核心指标为{headline:metrics}。"
    single: "核心指标只有{headline:metrics}一项。"
    accuracy: "类别不平衡，核心指标却倚重准确率：{headline:metrics}。"
    scenario: "核心指标缺少这一场景最看重的{needed:metric}。"
    single_cure: &advised "改以{advised:metrics}为核心指标。"
    accuracy_cure: *advised
    scenario_cure: *advised
    ece: "有一项目标针对的是 {classes:count} 个类别的平均校准误差；类别越多它越小，即使置信度严重失准也是如此。"
    ece_cure: 请改为对 confidence_ece 设定目标。
    ece_owner_cure: "请改为对置信度误差设定目标。"
  error_priority:
    title: 漏报与误报的轻重
    rule: 配置中既无代价也无场景，或代价与场景相矛盾。
    why: 不分轻重，就无从判断该如何取舍。
    cure: 更正代价或场景；两项代价可能写反了。
    pass: 配置已说明哪种错误更严重。
    found: "每次漏报的代价为 {miss:money}，每次误报为 {alarm:money}，与“{scenario:term}”场景的侧重不符。"
    unnamed: "尚未说明漏报与误报哪个更严重。"
    unnamed_cure: 在配置中补充代价或场景。
  positive_is_majority:
    title: 正类的选择
    rule: 正类占全部样本的比例超过 max_share。
    why: 以多数类为正类，召回率和精确率容易虚高，而业务关心的通常是少数类。
    cure: 确认所选正类是否为业务关心的类别。
    pass: &share "{positive:label}占全部样本的 {share:pct}。"
    found: *share
  distribution_shift:
    title: 类别比例漂移
    rule: 训练与测试数据的类别比例差异显著，且总差距达到 max_distance，或正类占比相差 max_ratio 倍。
    why: 模型及其阈值是按训练时的类别比例调校的。
    cure: 查明类别比例为何与训练时不同，再调整阈值或重新训练。
    pass: &mix "{of_class:label}在训练数据中占 {train:pct}，在测试数据中占 {test:pct}。"
    found: *mix
  weak_group:
    title: 薄弱环节
    rule: discover 在一半样本中找到的群体，在另一半样本中的错误率、漏报率或误报率仍显著高于其余样本（Bonferroni 校正，按相同类别比例折算），且差距达到 max_gap 或 max_ratio 倍。哪些群体会被列出，也由这些限值决定。
    why: 模型失灵的地方，可能是谁都没想到去看的群体。
    cure: 核对这一群体的输入和标签，并为其补充训练数据。
    pass: "排查了 {columns:count} 列，未发现明显差于其余样本的群体。"
    found: "在{where}的 {cases:cases}中，{fails}。共发现 {groups:count} 个薄弱群体。"
  weak_class:
    title: 薄弱类别
    rule: 某个类别（至少 10 例）的召回率显著低于准确率，且差距达到 max_gap。二分类时，若已设定代价、场景或要求，且未单独配置本项，则不提示。
    why: 总体数字掩盖了这个问题。
    cure: 核对该类别的标注，并补充训练样本。
    pass: "召回率最低的类别是{of_class:label}，为 {recall:pct}。"
    found: "总体准确率为 {accuracy:pct}，{of_class:label}的召回率却只有 {recall:pct}。"
    among_large: "样本不少于 {cases:count} 例的类别中，{of_class:label}的召回率最低，为 {recall:pct}。"
    small_classes: 样本太少，看不出哪一类最弱。
    trade_off: "{of_class:label}的召回率为 {recall:pct}。二分类中这是漏报与误报的取舍，以设定的代价、场景或要求为准。"
  unknown_prediction:
    title: 无法识别的输出
    rule: "不属于任何类别的输出超过 max_share，或这类输出是某项目标明显未达标的主因。"
    why: 这些输出一律计为错误，也可能说明处理流程有故障。
    cure: 修正模型的输出，或用 rename.prediction 映射这些标签。
    pass: "有 {count:count} 个输出不属于任何类别。"
    found: "有 {count:count} 个输出（{share:pct}）不属于任何类别，例如{labels:labels}。"
    unread: "有 {count:count} 个输出（{share:pct}）不属于任何类别，其中 {unread_count:count} 个提取不出标签，最常见的是{unread:labels}。"
    unquoted: "有 {count:count} 个输出（{share:pct}）不属于任何类别。只在少数样本中出现的输出不予引用。"
    unread_cure: 如果这些输出其实给出了类别，请放宽 answers.pattern；否则请修正模型的输出。
    owner_cure: "请模型团队修正不属于任何类别的输出，或说明它们各指哪一类。"
    unread_owner_cure: "请模型团队查看无法识别的输出，修正模型或识别方式。"
  suspect_labels:
    title: 可疑的标签
    rule: 某个类别像是合计、占位符、多个标签的组合或笔误，或者预测值像是分数或另一套编码。
    why: 标签一律按原样计算，一旦有误，相关数字都会失真。
    cure: 核对真实标签与预测值的类别和写法是否一致，然后重新审计。
    pass: 未发现疑似合计、占位符、标签组合、笔误、分数或另一套编码的标签。
    total: "{label:label}的数量恰好是其余各类之和，像是合计，而不是类别。"
    total_cure: "删去表中的合计后重新审计。也可把{label:label}列入 data.test.missing 并设置 on_missing: drop，但这些行会记为被丢弃的数据。"
    sentinel: "{share:pct} 的{noun}真实标签为{label:label}，而模型从未给出这个值。它通常表示“未标注”。"
    sentinel_cure: "如果{label:label}表示未标注，请列入 data.test.missing 并设置 on_missing: drop；如果确是类别，请在 classes 中列出全部类别。"
    label_sets: "有 {count:count} 个类别像是多个标签的组合，例如{label:label}。每种组合都按一个类别评判，答对一部分也算错。"
    label_sets_cure: 如果一个样本可以有多个标签，请把 task 设为 multilabel，标签不是列表时再设置 label_separator；如果每种组合确是独立的类别，请在 classes 中列出全部类别。
    slips: "有 {count:count} 个类别只有一两例，例如{labels:labels}。真实标签中的备注或笔误会被当作独立的类别，使各项平均值失真。"
    slips_cure: 删去备注行；笔误请改正，或用 rename 映射。如果确是类别，请在 classes 中列出全部类别。
    scores: "预测值中有不属于任何类别的数字，例如{labels:labels}，像是分数。"
    scores_cure: 把这一列从 columns.prediction 改填到 columns.score，并设置 threshold。类别多于两个时，请先把数值换算成类别。
    coding: "预测值为{answers:labels}，类别却是{classes:labels}。"
    coding_cure: "确认模型各编码的含义，再用 rename.prediction 映射。从数据看，{answers:labels}最可能依次对应{meant:labels}。"
    off_by_one: "预测值似乎从{answer:label}起编号，类别却从{meant:label}起；错开一位后，两者吻合得多。"
    off_by_one_cure: "确认模型的类别编号，再用 rename.prediction 逐一映射：{answer:label}对应{meant:label}，依此类推。"
    challenger: "{name:label}的预测值像是分数或另一套编码，与它的对比不可靠。"
    challenger_cure: 如果是分数，请把这一列填为该候选模型的 score；否则请改用受审模型的编码，因为 rename.prediction 对所有模型都生效。
    previous: 上期的预测值像是分数或另一套编码，与上期的对比不可靠。
    previous_cure: 如果是分数，请把这一列填到 data.previous.columns.score；否则请改用本期的编码，因为 rename.prediction 对两期都生效。
    total_owner_cure: "删去数据中的合计行，然后重新审计。"
    sentinel_owner_cure: "向数据提供方确认{label:label}是真实类别还是表示未标注，然后重新审计。"
    label_sets_owner_cure: "向数据提供方确认同一样本能否带有多个标签，再据此重新审计。"
    slips_owner_cure: "清理真实标签中的备注和笔误，或确认它们确是类别，然后重新审计。"
    scores_owner_cure: "向模型团队确认分数如何转为判定，再审计这些判定。"
    coding_owner_cure: "向模型团队确认各编码的含义，然后重新审计。从数据看，{answers:labels}最可能依次对应{meant:labels}。"
    off_by_one_owner_cure: "向模型团队确认其输出的{answer:label}是否对应{meant:label}（依此类推），然后重新审计。"
    challenger_owner_cure: "把候选模型的输出改成与受审模型相同的写法，然后重新审计。"
    previous_owner_cure: "把上期的输出改成与本期相同的写法，然后重新审计。"
  costlier_than_baseline:
    title: 是否胜过不用模型
    rule: 全部标记或全部放行的代价低于模型。
    why: 模型理应胜过无需模型的简单规则。
    cure: 重新调校或训练模型；在此之前，简单规则更划算。
    pass: &costs "模型的代价为 {cost:money}，{baseline:term}的代价为 {baseline_cost:money}。"
    found: *costs
    disagree: "模型的代价为 {cost:money}；{baseline:term}只需 {baseline_cost:money}，却会使{breaks:metrics}不达标。代价设定与这项要求相互矛盾。"
    disagree_cure: 确认代价与要求哪个有误，并加以更正。
    beyond_capacity: "模型的代价为 {cost:money}；{baseline:term}只需 {baseline_cost:money}，但团队只能处理 {capacity:pct} 的样本。"
  protected_threshold:
    title: 各群体阈值一致
    rule: threshold.by 指定的列属于 fairness 分组，且各组阈值不同。
    why: 依据受保护的特征作决定，在许多地区属于违法，信贷和招聘领域尤其如此。
    cure: 除非已经法务批准，请对所有群体使用同一阈值。
    pass: 阈值不随任何公平性分组而变。
    found: "阈值因{column:label}而异，分数相同的人可能得到不同的结果。"
  fairness_gap:
    title: 各群体是否受到同等对待
    rule: 某一群体的影响比显著低于 min_ratio；或其召回率、误报率、精确率与参照组差异显著（Holm 校正），且差距达到 max_gap，误报率也可按 max_ratio 倍计。所需样本数与分组评估相同；若精确检验表明影响比过低，有 5 例即可。
    why: 即使总体指标全部达标，模型仍可能亏待某一群体。
    cure: 请模型团队查明是哪些输入或训练标签造成了群体间的差距，并会同合规负责人评估。不要靠给各群体分设阈值来抹平差距。
    pass: "与参照组比较的 {compared:count} 个群体中，影响比均未明显低于 {min_ratio:exact}，错误率也未见明显的较大差距。"
    found: "{comparison}。共有 {groups:count} 个群体存在明显差距。"
  manual_review:
    title: 人工复核
    rule: 距上次人工复核已超过 review.every_days 天。
    why: 标注错误和新出现的错误类型，单靠指标发现不了。
    cure: 安排人工抽查判错的样本。
    pass: "上次复核日期为{last:date}。"
    found: "上次复核日期为{last:date}，距今 {days:count} 天；按规定应每 {every:count} 天复核一次。"
    never: "没有复核记录；按规定应每 {every:count} 天复核一次。"
  score_inverted:
    title: 分数方向
    rule: ROC AUC 显著低于 0.5。
    why: 很可能误用了另一类别的分数。本报告按原始分数计算，未作反转。
    cure: 核对分数列是否对应所指定的类别。若低分代表正类，请把 score_direction 设为 lower；若该列是预测类别的概率，请改填在 confidence 下。改好后重新审计。
    pass: "ROC AUC 为 {auc:num}。"
    found: "正类的分数反而低于其他样本（ROC AUC 为 {auc:num}），方向似乎反了。"
    of_class: "{of_class:label}的样本在本类上的分数反而低于其他样本（ROC AUC 为 {auc:num}）。"
    owner_cure: "向模型团队确认分数的含义和高低方向，然后重新审计。"
  decision_mismatch:
    title: 判定与阈值是否一致
    rule: 与分数和阈值不符的判定记录超过 max_share。
    why: 线上实际执行的规则与配置不一致。
    cure: 查明线上实际使用的阈值，以及是否有其他规则覆盖了模型的判定。
    pass: &mismatch "有 {count:count} 条判定记录（{share:pct}）与分数和阈值不符。"
    found: *mismatch
  threshold_suboptimal:
    title: 阈值
    rule: 建议阈值显著更好且改善达到 max_gain，或能满足当前未达标的要求；或当前标记率明显超过 max_flag_rate。
    why: 调整阈值无需重新训练。
    cure: 按报告的建议调整阈值。
    pass: 没有明显更好的阈值。
    saving: "阈值改为 {threshold:cut}，代价可减少 {saving:money}。"
    found: "阈值改为 {threshold:cut}，{metric:metric}可从 {today:value} 变为 {advised:value}。"
    requirement: "阈值改为 {threshold:cut}，{targets:list}即可达标。"
    over_capacity: "模型{flags}了 {rate:pct} 的样本，而团队只能复核 {capacity:pct}。"
    over_capacity_cure: 没有可行的其他阈值，须扩充复核人手、放宽要求或改进模型。
    loss_saving: "改为{flag}预期损失不低于 {threshold:cut} 的样本，代价可减少 {saving:money}。"
    loss_requirement: "改为{flag}预期损失不低于 {threshold:cut} 的样本，{targets:list}即可达标。"
    hand_over: "调整转人工的范围后，{metric:metric}将从 {today:value} 变为 {advised:value}。"
    hand_over_requirement: "调整转人工的范围后，{targets:list}即可达标。"
    hand_over_kept: "没有明显更好的转人工方案。"
    over_max_rate: "{rate:pct} 的样本转了人工，而团队只能处理 {capacity:pct}。"
    over_max_rate_cure: 没有可建议的其他转人工方案，须增加人手、放宽要求或改进模型。
    rule_cure: 按报告的建议调整规则。
    small: "另有更好的规则，但收益太小，不值得一改。"
    held_back: "另有规则在某一指标上更好，但得不偿失。"
    by_cost: "若选择预期代价最低的类别，代价可减少 {saving:money}。"
    by_cost_requirement: "若选择预期代价最低的类别，{targets:list}可达标。"
    by_cost_kept: "按预期代价判定并无明显改善。"
    over_lately: "自{since}起，{rate:pct} 的样本需要人工处理，而团队只能处理 {capacity:pct}。"
    over_lately_cure: "扩充人手，或只用这几期的数据另选阈值。"
  miscalibration:
    title: 概率校准
    rule: "预计与实际的正类数差异显著，且总误差达到 max_ece，或达到较少一方的 max_relative_error；或 score_bands 中某一档的风险明显达到预计的 max_band_ratio 倍；或置信度的误差达到 max_ece。若分数被当作风险使用，且 O:E 明显超出 2/3 至 3/2，则结论为需要关注。可用 recalibrate 在 logit 上校准。"
    why: 把分数当作概率使用的人会误判风险。
    cure: 重新校准分数；若分数本就不是概率，请把 score_kind 设为 rank。
    pass: 分数与实际结果无明显偏差。
    found: "按分数分组来看，{of_class:label}的预测概率与实际结果有明显差距。"
    tolerated: "{of_class:label}的预测概率与实际结果确有偏差，但在容许范围内。"
    confidence: "模型的平均置信度为 {promised_share:pct}，实际准确率为 {right_share:pct}。按置信度分组来看，两者通常相差 {ece:points}。"
    confidence_cure: 在把置信度当作概率使用之前，先重新校准。
    confidence_kept: 置信度与实际结果没有明显差距。
    confidence_tolerated: "置信度与实际结果确有差距，但在容许范围内：通常相差 {ece:points}。"
    band: "{band:label}一档的预测风险为 {promised:pct}，而其 {cases:count} 例样本的实际发生率为 {observed:pct}。"
    level: "{level}。"
    owner_cure: "先重新校准分数，再把它当作概率使用。"
  production_mismatch:
    title: 测试与实际的类别比例
    rule: 正类在测试数据中的几率（正负类之比）与 production_prevalence 相差达到 max_ratio 倍。
    why: 精确率、MCC 和代价都会随类别比例变化。
    cure: 制定计划时，以按实际业务折算的数字为准。
    pass: "{positive:label}在测试数据中占 {test:pct}，在实际业务中占 {real:pct}。"
    found: "{positive:label}在测试数据中占 {test:pct}，在实际业务中却占 {real:pct}。"
  dropped_rows:
    title: 数据丢弃
    rule: "丢弃的样本超过 max_share，或某一类别超过该比例且显著多于其他类别；或标签文件中没有预测的样本、抽中却未标注的样本超过该比例。"
    why: 剩余数据未必有代表性。
    cure: 查明数值缺失的原因，并予以补全。
    pass: "丢弃了 {count:count} 例。"
    found: "有 {count:count} 例（{share:pct}）因数值缺失被丢弃。"
    one_class: "丢弃的样本集中在{of_class:label}：共 {count:count} 例，占该类的 {share:pct}。"
    no_prediction: "有 {unanswered:count} 例已有标签却没有预测，共有 {share:pct} 的样本未纳入审计。"
    no_prediction_cure: 查明模型为何没有给出答案，并补上这些预测；如果它们本不在审计范围内，请从标签文件中去掉。
    other_source: "{role:term}中有 {count:count} 行（{share:pct}）因数值缺失被丢弃。"
    left_empty: "抽出待标注的样本中，有 {count:count} 例（{share:pct}）没有标注。"
    few_left_empty: "抽出待标注的样本中，仅 {count:count} 例（{share:pct}）没有标注。"
    left_empty_cure: "请补标抽中但留空的样本。被跳过的往往是难判的样本，其余样本代表不了它们。"
    no_label: "有 {count:count} 例（{share:pct}）被丢弃，多数是因为没有标签。"
    no_label_cure: "如果只随机抽查了一部分，请在 data.test 下添加 sampled_by: []；否则请查明标签缺失的原因。"
    of_sample: "有标签的样本中，{count:count} 例（{share:pct}）因数值缺失被丢弃。"
    no_label_owner_cure: "查明为何这么多{noun}没有真实结果。如果只是随机抽查了一部分，请按抽样数据重新审计。"
  unmatched_labels:
    title: 标签与样本能否对上
    rule: 因两张表的编号写法不同而对不上样本的标签，占比超过 max_share。属于其他样本的标签不计在内。
    why: 样本对不上标签，就会按错误的真实结果评判，或被排除在外。
    cure: 将编号设为文本格式，重新导出预测和标签，不要用表格软件另存，然后重新审计。
    pass: "{count:count} 条标签已按编号对上样本。"
    zeros: "{role:term}有 {count:count} 条标签（{share:pct}）对不上样本：其中一张表的编号丢了开头的 0，如 007 变成 7。"
    case: "{role:term}有 {count:count} 条标签（{share:pct}）对不上样本：两张表的编号大小写不一致。"
    case_cure: 统一预测和标签中编号的大小写，然后重新审计。
    scientific: "{role:term}约有 {count:count} 条标签（{share:pct}）对不上样本：其中一张表的长编号变成了科学计数法，如 1.23E+18。"
    rounded: "{role:term}有 {count:count} 条标签（{share:pct}）对不上样本：其中一张表把超过 15 位的编号存成了数值，末几位已失真。"
    formatted: "{role:term}有 {count:count} 条标签（{share:pct}）对不上样本：其中一张表的编号多了小数点、千位分隔符或引号，如 -17 变成 -17.0。"
  selective_labels:
    title: 标签覆盖是否有偏
    rule: "各预测类别的标签覆盖率差异显著，且差距达到较高者的 max_gap。或者设置了 labels.absent 而未写 outcomes，且被标记的样本不足五分之一出现在标签文件中，或该比例在阈值处出现同样的下降。或者设置了 sampled_by，而某一层有标签样本的分数不像随机样本。"
    why: 如果主要核实被标记的样本，漏报就无从发现，召回率会严重虚高。
    cure: 从未核实的样本中随机抽取一部分加以核实，然后重新审计。
    pass: "{share:pct} 的样本有标签。"
    found: "模型判为{answer:label}的样本中，仅 {here:pct} 有真实标签，而其余样本为 {elsewhere:pct}。"
    passed_only: 被标记的样本没有结果，因此无法评判阈值、错误及其代价。排序能力和校准只针对被放行的样本。
    passed_only_cure: 随机放行一小部分本该标记的样本，或从其他渠道获得其结果。
    nothing_flagged: "{cases:count} 例样本无一被拒绝。放贷方通常只知道获批者的结果。"
    nothing_flagged_cure: "如果数据中缺少被拒绝的申请人，请在 data.test 下添加 outcomes: passed_only；如果模型确实没有拒绝任何人，请添加 outcomes: all。"
    few_listed: "被标记的样本只有 {share:pct} 出现在标签文件中。如果标记会阻止结果发生（如被拒的交易不会产生拒付），正确的拦截就被算成了误报。"
    few_listed_cure: &state_outcomes "如果被标记的样本无从得到结果，请在 data.test 下添加 outcomes: passed_only，或把人工复核的结论补入标签；如果能得到结果，请添加 outcomes: all。"
    drops_at_cut: "略未达到阈值的样本有 {below:pct} 出现在标签文件中，刚过阈值的却只有 {above:pct}。如果标记会阻止结果发生，正确的拦截就被算成了误报。"
    drops_at_cut_cure: *state_outcomes
    sampled: "{share:pct} 的样本有标签，抽样方式见 sampled_by。"
    found_cure: "如果已核实的样本是在各预测类别内随机抽取的，请在 data.test 下添加 sampled_by: []；否则，请从未核实的样本中再随机抽取一部分加以核实。"
    not_random: "{role:term}中，有标签样本的分数与其所代表的样本明显不同，不像是随机抽取的。"
    not_random_cure: "请把决定抽查对象的因素补入 sampled_by。如果抽样后改过阈值或模型，应补入原阈值（分数列的 edges）或原预测列。"
    nothing_flagged_owner_cure: "向数据提供方确认数据中是否缺少被{flagged}的{noun}，再据此重新审计。"
    few_listed_owner_cure: "查明被{flagged}的{noun}是否还能得到真实结果；如果不能，请补入人工复核的结论，然后重新审计。"
    drops_at_cut_owner_cure: "查明被{flagged}的{noun}是否还能得到真实结果；如果不能，请补入人工复核的结论，然后重新审计。"
    found_owner_cure: "查明已核实的{noun}是如何选出的。若是在各预测类别内随机抽取，请按抽样数据重新审计；否则请从其余部分再随机抽查一批。"
    not_random_owner_cure: "查明抽查对象是按什么选出的，再据此重新审计。"
  stale_data:
    title: 数据时效
    rule: 预测或标签已超过 max_age_days 天未更新，或预测在窗口结束前 max_gap_days 天以上就已中断，或样本仍在增加而标签已中断；或设置了 labels.absent，最新样本出现在标签文件中的比例大幅下降，而模型的输出并无相应变化。
    why: 数据源中断后，报告日期虽新，反映的却是旧情况。
    cure: 确认各数据源仍在正常更新，然后重新审计。
    pass: "样本更新至{last:date}。"
    found: "样本仅更新至{last:date}，本应更新至{due:date}，滞后 {days:count} 天。"
    labels: "标签仅更新至{last:date}，距本次审计已有 {days:count} 天。"
    immature: "{since:date}以来的样本只有 {newest:pct} 出现在标签文件中，此前为 {earlier:pct}，而模型的输出并无相应变化。标签未到的样本会按错误的真实结果计算。"
    immature_cure: "先确认标签仍在正常更新，再在 data.test.labels 下设置 mature_after_days: {wait}，排除最新的样本后重新审计。"
    immature_owner_cure: "先确认标签仍在正常更新，再排除结果未出的最新{noun}，重新审计。"
  slice_gap:
    title: 分组差距
    rule: 某一组的召回率、误报率或核心指标显著差于其余各组（Holm 校正），且差距达到 max_gap；误报率和代价也可按 max_ratio 倍计。样本少于 min_cases 的分组不作评判，默认沿用 low_support 的设定。按分数划分的档位不参与比较。
    why: 总体良好，也可能掩盖某一群体上的失灵。
    cure: 查明这一组的输入或标注有何不同，并为其补充训练数据。
    pass: "{judged:count} 个分组中，没有明显差于其余的。"
    found: "{where}时，{measure}为 {here:value}，{in_rest}为 {elsewhere:value}。共有 {slices:count} 组明显较差。"
    differently: "按{grouping:label}分组，各组问题不同：{misses_more_name:label}漏报偏多（召回率 {recall:pct}，其余为 {recall_elsewhere:pct}），{alarms_more_name:label}误报偏多（误报率 {fpr:pct}，其余为 {fpr_elsewhere:pct}）。"
    differently_cure: 对比两组的输入和标注，查明模型为何对一组偏松、对另一组偏严。
  regression:
    title: 是否较上期退步
    rule: 按本期类别比例，代价或某项核心指标显著差于上期（Holm 校正），且降幅达到 max_drop；代价、损失和误报率则按 max_relative_rise 计。各分组按同样的标准检验；仅个别分组退步而总体未退步时，只给出警告。
    why: 业务环境不断变化，模型效果会随之衰减。
    cure: 排查输入数据或模型的变化，重新训练或回滚。
    pass: 各项指标均未较上期明显退步。
    found: "按相同的类别比例，{metric:metric}从 {before:value} 变为 {now:value}。"
    in_slice: "按相同的类别比例，{metric:metric}从 {before:value} 变为 {now:value}。{where}时，{fall}。{in_the_rest}"
    in_slice_cure: "排查{where}时输入数据或标注的变化，重新训练或回滚。"
    slice_only: "总体未达警告标准，但{where}时，{fall}。{in_the_rest}"
    slice_only_cure: "排查{where}时输入数据或标注的变化。"
    amounts: "按相同的类别比例，{metric:metric}从 {before:value} 变为 {now:value}，而模型出错的比例与上期相当。"
    amounts_cure: 先核实单笔金额是否变大，再考虑重新训练。
    across_change: "分数的表现未较上期明显退步；上期的判定方式不同，不作比较。"
    decided_anew: "{metric:Metric}为 {now:value}；上期数据按现行方式和本期构成重算为 {before:value}。"
    beside_change: "{metric:Metric}从 {before:value} 变为 {now:value}，与判定方式的调整无关。"
    short: "{metric:Metric}为 {now:value}，而上期审计对这种判定方式的预期是 {before:value}。"
    decided_anew_cure: "排查样本或输入数据的变化；若变化持续，则重新训练。"
    beside_change_cure: "排查样本或输入数据的变化；若变化持续，则重新训练。"
    short_cure: "排查上期以来样本或输入数据的变化。"
    slice_mix: "{metric:Metric}从 {before:value} 变为 {now:value}，但按本期的分组构成比较，差距已很小：{where}的样本占比从 {share_before:pct} 升至 {share_now:pct}。"
    slice_mix_cure: "查明该组占比为何上升，并用该组的更多样本训练模型。"
  decay:
    title: 跨期衰退
    rule: "同一模型各期（无往期记录时为本次评估的各时段）的召回率、误报率或 AUC 显著变差，幅度达到 max_drop 或 max_relative_rise。检验考虑了一年内的多次查看以及时间窗口的重叠。"
    why: 缓慢的衰退在相邻两期之间看不出来。
    cure: 查明发生了什么漂移并重新训练，之后更新 model_version。
    pass: "{editions:count} 期之间没有明显衰退。"
    found: "自{since}以来共 {editions:count} 期，{measure}{move}，从 {before:value} 变为 {now:value}。"
    fall: "{measure}在{at}一期之内从 {before:value} {moved} {now:value}。"
    earlier_fall: "{measure}在{at}骤然变差，此后未见恢复：此前为 {before:value}，现为 {now:value}。"
    recovering: "{measure}近期有所好转，但与{since}相比仍{move}，从 {before:value} 变为 {now:value}。"
    fall_cure: "查明{at}样本、输入数据或模型有何变化。"
    earlier_fall_cure: "查明{at}样本、输入数据或模型有何变化。"
    recovering_cure: "查明与{since}相比还有哪些不同。"
    unfair: "自{since}起，{where}时{measure}为 {now:value}，明显未达标。"
    unfair_cure: "单独审计这几期，查明该群体发生了什么变化。"
    in_slice: "自{since}起，{where}时{measure}为 {now:value}，明显未达标。"
    in_slice_cure: "核查那里的输入数据，并单独审计这几期。"
    owner_cure: "查明发生了什么漂移，并重新训练。"
  score_shift:
    title: 分数稳定性
    rule: 相对基准的 PSI 显著且超过 max_psi；或标签未成熟的行与其余行有同等程度的差异，或其标记率相差 max_flag_ratio 倍以上，或其中没有可用答案的比例超过 max_unusable。
    why: 分数漂移意味着样本变了或输入出了问题，不必等标签就能发现。
    cure: 查明是样本变了，还是某项输入出了问题。
    pass: "相对{role:term}的 PSI 为 {psi:num}。"
    found: "相对{role:term}的 PSI 为 {psi:num}。{band:label}一档的占比从 {share_before:pct} 变为 {share_now:pct}。"
    early: "标签未成熟的 {cases:count} 例样本相对其余样本的 PSI 为 {psi:num}。{band:label}一档的占比从 {share_before:pct} 变为 {share_now:pct}。"
    early_flags: "标签未成熟的 {cases:count} 例样本中有 {rate:pct} 被标记，其余样本为 {mature_rate:pct}。"
    early_unusable: "标签未成熟的行中有 {share:pct} 没有可用的答案或分数。"
    early_steady: "标签未成熟的 {cases:count} 例样本没有明显漂移。"
  policy_override:
    title: 继承的规则
    rule: 配置放宽了所继承配置中的某项要求、检查或限额。
    why: 这样的“通过”达不到上级规则的要求。
    cure: 恢复所继承的规则；或豁免本项检查，并写明理由和批准人。
    pass: 没有放宽任何继承的规则。
    found: "配置放宽了 {count:count} 项继承的规则：{changes:list}。"
  duplicate_ids:
    title: 重复样本
    rule: 测试数据中编号重复的行，占比超过 max_share。
    why: 被复制的样本在各项数字中都会重复计入。
    cure: 去除数据中的重复样本，然后重新审计。
    pass: &repeats "有 {count:count} 行（{share:pct}）的编号与其他行重复。"
    found: *repeats
    clustered: "这 {rows:cases}来自 {ids:count} {sources}，其中多数不止出现一次。"
    clustered_cure: 如果一个编号代表有多条记录的同一对象，请把该列填入 columns.cluster 加以说明；如果只是副本，请删除。
    clustered_owner_cure: "向数据提供方确认编号相同的记录是各自独立还是副本；如是副本，删除后重新审计。"
  few_clusters:
    title: 独立来源数量
    rule: 全部样本或某一类样本所属的来源少于 min_clusters 个。少于 10 个时无法下结论。
    why: 同一来源的样本彼此相似。来源太少时，样本再多也难以推及其他来源。
    cure: 改用来源更多的数据重新审计。
    found_cure: "改用至少来自 {needed:count} {clusters}的数据重新审计。"
    pass: "这些{noun}来自 {count:count} {clusters}。"
    found: "这些{noun}只来自 {count:count} {clusters}，至少要有 {needed:count} {clusters}，可能范围才可靠。"
    one_class: "{of_class:label}{noun}只来自 {count:count} {clusters}，至少要有 {needed:count} {clusters}，可能范围才可靠。"
    one_class_cure: "补充{of_class:label}{noun}，使其至少来自 {needed:count} {clusters}，再重新审计。"
  shared_clusters:
    title: 训练中出现过的来源
    rule: 测试数据的来源中，也出现在训练数据里的占比超过 max_share。
    why: 如果实际业务中也是这些老对象，这样测试是合理的；遇到新对象时，模型的表现可能差一些。
    cure: 如果模型主要面对新对象，请改用未参与训练的对象重新审计。
    pass: &shared "在 {total:count} {clusters}中，有 {count:count} {clusters}（{share:pct}）也出现在训练数据中。"
    found: *shared
  train_test_overlap:
    title: 训练与测试重叠
    rule: 测试数据中编号与训练数据重合的行，占比超过 max_share。
    why: 用训练时见过的样本做测试，会高估模型的效果。
    cure: 改用未参与训练的样本重新审计。
    pass: &overlap "有 {count:count} 行测试数据（{share:pct}）也出现在训练数据中。"
    found: *overlap
  too_good.title: "成绩是否好得反常"
  too_good.rule: "样本不少于 min_cases 个、且有两个类别各不少于 100 个时，无一判错；或在二分类中，ROC AUC 高于 max_auc 且错误率低于 0.1%。"
  too_good.why: "真实的模型总会出错。成绩完美，多半是真实答案泄漏给了模型，上线后难以维持。"
  too_good.cure: "确认输入中没有事后才知道的信息，测试样本未参与训练，标注也不是照抄模型的输出。若任务确实如此简单，可豁免此项检查。"
  too_good.pass: "成绩没有好到反常的程度。"
  too_good.found: "{cases:cases}无一判错。"
  too_good.nearly: "在 {cases:cases}上，分数几乎完全分开了两个类别，错误率不到 0.1%。"
  little_gain.title: "是否值得使用"
  little_gain.rule: "与不用模型且能达标的最省钱做法相比，节省不足 min_saving；或在未给出代价、也未规定自动处理率时，自行处理的样本不足 min_decided。"
  little_gain.why: "模型即使达标，带来的好处也可能抵不过维护费用。"
  little_gain.cure: "核算模型的运行费用是否抵得过它省下的钱；若不划算，应改进模型。"
  little_gain.pass: "模型的代价为 {cost:money}；同样能达标的{baseline:term}，代价为 {baseline_cost:money}。"
  little_gain.found: "模型的代价为 {cost:money}，只比{baseline:term}的 {baseline_cost:money} 低 {share:pct}。"
  little_gain.decides_enough: "它自行处理了 {decided:pct} 的{noun}。"
  little_gain.decides_few: "它只自行处理了 {decided:pct} 的{noun}。"
  little_gain.decides_few_cure: "为 automation_rate 设定目标，或给出代价，以明确模型至少要处理多少。"
  target_above_people.title: "目标是否高于人工水平"
  target_above_people.rule: "目标严于单个标注员（以其他人的多数意见为准）所达水平的整个可能范围。对照的指标为准确率，以及正类的召回率、精确率、特异度、阴性预测值、F1 和两类错误率。"
  target_above_people.why: "人工标注本身有分歧时，模型的部分“错误”只是见仁见智，改进模型也未必能消除。"
  target_above_people.cure: "重新审视该目标，或细化标注规范后重标有分歧的样本。"
  target_above_people.pass: "参与对照的目标均未明显严于人工水平。"
  target_above_people.found: "{metric:metric}的目标为 {target:pct}，严于单个标注员所达到的 {people:pct}（以其他人的多数意见为准）。"

diff:
  change: "{key}：{text}"
  kinds: {loosened: 放宽, tightened: 收紧, other: 其他变更}
  specs:
    title: "配置变更：{old} → {new}"
    same: 两份配置含义相同，没有变更。
    none_looser: 本次变更未放宽审计标准。
    one_looser: 这项变更可能使审计更容易通过。
    some_looser: "共 {changes} 项变更，其中 {loosened} 项可能使审计更容易通过。"
    required: （必填）
  conclusion:
    kept: "结论仍为 {new}。"
    moved: "结论由 {old} 变为 {new}。"
  verdict:
    kept: "验收结果仍为 {new}。"
    moved: "验收结果由 {old} 变为 {new}。"
  verdicts: {pass: 通过, warn: 通过，但有警告, inconclusive: 证据不足, fail: 不通过}
  statuses: {pass: 达标, warn: 警告, inconclusive: 证据不足, fail: 未达标, waived: 已豁免, skipped: 未检查, pending: 待定}
  headings: {requirement: 验收要求, check: 检查项, spec: 配置, data: 数据}
  table: {group: 群体, requirement: 要求, check: 检查项, old: 原结果, new: 新结果, reading: 解读}
  readings:
    not_comparable: 不可比
    unchanged: 持平
    too_few: 样本太少，无法判断
    borderline: 处于临界
    noise: 在随机波动范围内
    wider: 差距显著扩大
    narrower: 差距显著缩小
    class_mix: 变化显著，但可能源于类别比例不同
    better: 显著改善
    worse: 显著变差
  results:
    title: "结果对比：{old} → {new}"
    worse: "显著变差：{names:list}。"
    better: "显著改善：{names:list}。"
    wider: "{names:labels}各群体间有差距显著扩大。"
    narrower: "{names:labels}各群体间有差距显著缩小。"
    borderline: "处于临界（仅在单独检验时显著）：{names:list}。"
    unchanged: 下列指标均无变化。
    noise: 可比指标中，未见超出随机波动的变化。
    mix: "两次审计的类别比例不同：{name:label}的占比由 {old:pct} 变为 {new:pct}。即使模型不变，精确率、准确率、MCC 和代价也会随之变化。如需按同一比例对比，请在 data.previous 中指定上期数据。"
    estimate: "{value}（{low} 至 {high}）"
    method: 变化是否显著，依据两次结果的可能范围判断，并按指标个数作 Holm 校正，前提是两次审计的样本互不重叠。若用的是同一批样本，通过 challengers 对比更为灵敏。
    rule: "{subject}：{bar}"
    check: "{title}（{id}）"
    same_spec: 没有变更。
    same_files: 数据文件相同。
    same_sources: 数据源相同，但部分数据源没有文件校验值，无法核对内容。
  sources:
    role: "{name}"
    name: "{path}（{role}）"
    added: "新增数据源：{source}。"
    removed: "不再读取：{source}。"
    changed: "{source}有变动：{details}。"
    hash: "文件校验值由 {old} 变为 {new}"
    rows: "行数由 {old:count} 变为 {new:count}"
    separator: ，

# 配置项变更的含义。loosened 表示放宽，tightened 表示收紧。
changes:
  none: 空值
  no_column: “无此列”
  separator: 、
  set: "设为 {new}。"
  removed: "已删除，原为 {old}。"
  changed: "由 {old} 改为 {new}。"
  reordered: 仅调整了顺序。
  unknown_key: 本版本无法识别此配置项，不排除它会放宽审计标准。
  subject:
    metric: "{metric:Metric}"
    of_class: "{subject}（{name}类）"
    each_class: "{subject}（每个类别）"
    each: "{subject}（每个{column}）"
    against: "{subject}（与{name}之差）"
  demand:
    min: "{subject}不低于 {min}"
    max: "{subject}不高于 {max}"
    min_max: "{subject}在 {min} 至 {max} 之间"
    interval: "{demand}，且整个可能范围均须达标"
    waived: "{demand}，豁免至 {until}（理由：{reason}）"
  requirement:
    added: "新增要求：{demand}。"
    removed: "取消要求：{demand}。"
    id: "{subject}这项要求的编号由 {old} 改为 {new}。"
    standard: "候选模型{name}是某项目标的比较基准，其设置已改变。"
    optional: "缺少上期数据时，与上期比较的目标不再评判。"
  bar:
    min: "{subject}的下限"
    max: "{subject}的上限"
    new: "{bar}原未设定，现为 {new}。"
    removed: "{bar}已取消，原为 {old}。"
    raised: "{bar}由 {old} 上调至 {new}。"
    lowered: "{bar}由 {old} 下调至 {new}。"
  evidence:
    loosened: "{subject}只需估计值达标，不再要求整个可能范围达标。"
    tightened: "{subject}须整个可能范围达标，不再只看估计值。"
  waiver:
    new: "新增豁免，有效期至 {until}，其间未达标不影响验收。理由：{reason}。"
    removed: "原定 {until} 到期的豁免已撤销，未达标将照常计入验收结果。"
    reason: "豁免理由由{old}改为{new}。"
    loosened: "豁免期限由 {old} 延长至 {new}。"
    tightened: "豁免期限由 {old} 提前至 {new}。"
    concerns: "涉及指标：{subject}。"
  enabled:
    loosened: 此项检查已关闭。
    tightened: 此项检查已启用。
  severity:
    loosened: 查出问题时仅作警告。
    tightened: 查出问题即判为不通过。
  limit:
    loosened: 此项检查更难触发。
    tightened: 此项检查更易触发。
  slice_size:
    loosened: "不足 {new:count} 例的分组不再评判，原门槛为 {old:count} 例。"
    tightened: "分组满 {new:count} 例即纳入评判，原门槛为 {old:count} 例。"
    same: "分组的评判门槛仍为 {new:count} 例。"
    shared: 如需为分组单设门槛，请使用 checks.slice_gap.min_cases。
  role:
    loosened: "此后无法{ability}。"
    tightened: "此后可以{ability}。"
  abilities:
    train: 检查类别比例漂移，以及与训练数据的重叠
    previous: 检查模型是否比上期退步
    validation: 用独立样本选择阈值
    id: 检查样本重复和数据泄漏
    time: 检查数据时效
    score: 检查分数和阈值
    probabilities: 检查预测概率
    confidence: 利用模型的置信度
    reference: 以固定基准衡量分数的稳定性
  recounted: 统计口径改变，所有数字都可能受影响。
  rows:
    loosened: 原有的部分数据不再纳入审计。
    tightened: 纳入审计的数据范围扩大。
  missing_values:
    loosened: 更多取值被视为缺失，相应的行可能不再参与评判。
    tightened: 被视为缺失的取值有所减少。
  read_only_account:
    loosened: 查询可在非只读的连接上执行，仅靠账号权限防止写入。
    tightened: 查询只在只读连接上执行。
  on_missing:
    loosened: 含缺失值的行将直接丢弃，不再中止审计。
    tightened: 遇到缺失值即中止审计。
  paths:
    loosened: "不再读取：{names}。"
  query: 新查询可能漏掉原有的部分数据。
  labels: 哪些样本有真实标签、标签取何值，都可能随之改变。
  first_costs: 模型的代价须低于不用模型时的代价。
  redefines:
    positive_class: 召回率、精确率、代价及其目标值均改为针对另一类别。
    costs: 错误的计价方式改变，代价、相关检查和建议都会受影响。
    scenario: 哪类错误更严重，判断标准随之改变。
    classes: 类别的顺序决定数据中各位置的含义，同样的数字可能归入其他类别。
    rename: 标签与类别的对应关系改变，对错的认定随之改变。
    score_direction: 分数的方向反转，被标记的样本随之改变。
    answers: 同样的输出可能提取出不同的标签，对错的认定随之改变。
    beta: F-beta 分数中召回率与精确率的权重随之改变。
    production_prevalence: 对实际业务中类别比例的假设随之改变。
    task: 这会改变所衡量的内容。
    time_zone: 样本所属的日期可能改变，所在的周期、时间窗口和标签是否成熟也随之改变。
    hand_over: 这会改变哪些样本计入模型的成绩，或它们的代价。
    top_k: 这会改变前几个答案算作命中。
    order: 这会改变错误相差的级数。
    own_metrics: "该指标的定义已改变，其目标值的含义也随之改变。"
  judge_by:
    loosened: 验收只看规则，不可信赖的模型也可能通过。
    tightened: 结论也纳入验收，即使各项规则均已满足，也可能不通过。
  confidence:
    loosened: 可能范围变窄，更容易达标。
    tightened: 可能范围变宽，无论认定达标还是认定某个分组不达标，都需要更多证据。
  max_flag_rate:
    loosened: 阈值建议可标记的样本增多。
    tightened: 阈值建议可标记的样本减少。
  max_rate:
    loosened: 允许更多样本转人工。
    tightened: 允许转人工的样本更少。
  top_k:
    loosened: 算作命中的答案更多。
    tightened: 算作命中的答案更少。
  outcomes:
    loosened: 不再评判模型的判定及其代价。
    tightened: 现在会评判模型的判定及其代价。
  outcomes_stated:
    loosened: 审计不再追问被标记的样本能否得到结果。
    tightened: 审计可能追问被标记的样本能否得到结果。
  optional:
    loosened: 缺少该数据源时，审计照常进行。
    tightened: 缺少该数据源时，审计将中止。
  model_version: decay 所评判的趋势将重新开始。
  score_bands:
    added: 现在会检验每一档的风险。
    changed: 这会改变评判校准和稳定性所用的分档。
  hand_over_removed: 现在所有样本都计入模型的成绩。
  review_interval:
    never: 不再要求定期人工复核。
    loosened: 人工复核的频率降低。
    tightened: 人工复核的频率提高。
  review_sample:
    loosened: 送交人工复核的错例减少。
    tightened: 送交人工复核的错例增多。
  review_rows:
    loosened: 报告向读者展示的单条记录增多。
    tightened: 报告展示的单条记录减少。
  review_columns:
    loosened: 错例样本将披露原先没有的列。
    tightened: 错例样本披露的列减少。
  cluster:
    loosened: 各样本被视为相互独立，可能范围变窄，更容易达标。
    tightened: 可能范围将计入样本之间的关联而变宽；无论判定达标还是判定某组不合格，都需要更多证据。
    other: 样本的归属方式改变，可能范围可能变窄。
  groups:
    rebanded: "以下维度的分档改变，可能掩盖差距，或使分组小到无法评判：{names}。"
  fairness:
    loosened: "不再按以下维度比较公平性：{names}。"
    tightened: "比较公平性时新增维度：{names}。"
    reference: "以下维度的参照组改变，各项比值和差距都会随之变化：{names}。"
    favourable: 有利结果的定义改变，各组的影响比都会随之变化。
  discover:
    loosened: 不再自动查找薄弱群体。
    tightened: 将自动查找薄弱群体。
  discover_depth:
    loosened: 不再查找两列的组合。
    tightened: 还将查找两列的组合。
  discover_all:
    loosened: 其余各列不再纳入查找。
    tightened: 没有其他用途的列都将纳入查找。
  privacy:
    more: 更多分组将被合并。这有助于保护隐私，但也可能掩盖模型在某一组上的失灵。
    less: 更小的分组也会显示，可能泄露个人信息。
  calibration:
    loosened: 不再检查概率校准。
    tightened: 将检查概率校准。
  slices:
    loosened: "不再按以下维度排查分组差距：{names}。"
    tightened: "排查分组差距时新增维度：{names}。"
  metrics:
    loosened: "以下指标不再列为核心指标，也不再据此检查是否退步：{names}。"
    tightened: "以下指标增列为核心指标，并据此检查是否退步：{names}。"
    replaced: 改用其他指标检查模型是否退步。
  sections:
    loosened: "报告删去章节：{names}。"
    tightened: "报告新增章节：{names}。"
  all_sections:
    loosened: 其余章节不再列入报告。
    tightened: 报告将列出全部章节。
  notes:
    threshold: 被标记的样本随之改变。
    challengers: 不影响验收结果。
    wording: 仅影响报告措辞。
    recalibrate: "概率随之改变；阈值若未同步调整，被标记的样本也会不同。"
  reviewer.loosened: "假定的人工准确率提高，转人工的代价会显得更低。"
  reviewer.tightened: "假定的人工准确率降低，转人工的代价会显得更高。"
  own_metrics.added: "报告将多出一项指标。"
  own_metrics.removed: "报告将不再列出该指标。"
  own_metrics.reworded: "这不会改变任何数值。"

verify:
  outcomes:
    verified: "核验通过：用 {spec} 及其数据可以复现 {result}。"
    numbers: 核验未通过：数字不一致。
    numbers_alone: 核验未通过：文件均无变动，但数字不一致。
    file_alone: 核验未通过：数字一致，但文件有变动。
  spec_changed: "配置有变动：{hashes}。"
  spec_key: "配置项 {key}：{text}"
  number: "{key}：存档为 {stored}，本次为 {fresh}"
  absent: （无此项）
  present: （有此项）
  entries: "{n} 项"
  more: "另有 {n:count} 处未列出。"
  version: "{name} {old} → {new}"
  other_versions: "软件版本不同（{versions}），因此未比对可能范围、检查项、验收结果和结论。"
  no_hash: "{role}没有文件校验值，因此只比对了数字。"
