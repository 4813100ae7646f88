# 三个类别的中文报告。数据为虚构的教学示例，每行代表“数量”个样本。
version: 1
name: animals
title: 猫、狗、鸟图像分类模型
language: zh
about: {数据: 虚构的教学示例}

data: {test: data/animals.csv}
columns: {truth: 真实, prediction: 预测, count: 数量}
classes: [猫, 狗, 鸟]

costs:
  matrix: {猫: {狗: 2, 鸟: 5}}     # 实际类别 -> 模型判为
  default: 1                     # 其余错误的代价
requirements:
  - {metric: macro_f1, min: 0.75}
  - {metric: recall, each_class: true, min: 0.70}
