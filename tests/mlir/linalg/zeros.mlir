// A reduction that starts from its output may give -0.0, and so may what follows it.
// input: dense<-0.0> : tensor<1x1xf32>
// input: dense<1.0> : tensor<1x1xf32>
// input: dense<-0.0> : tensor<1x1xf32>
// latitude: strict
// observed: dense<-0.0> : tensor<1x1xf32>
// verdict: agree
func.func @main(%a: tensor<1x1xf32>, %b: tensor<1x1xf32>, %c: tensor<1x1xf32>) -> tensor<1x1xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<1x1xf32>, tensor<1x1xf32>) outs(%c : tensor<1x1xf32>) -> tensor<1x1xf32>
  return %0 : tensor<1x1xf32>
}

// -----
// input: dense<-0.0> : tensor<1xf32>
// input: dense<1.0> : tensor<1xf32>
// input: dense<-0.0> : tensor<1xf32>
// latitude: strict
// observed: dense<-0.0> : tensor<1xf32>
// verdict: agree
func.func @main(%a: tensor<1xf32>, %b: tensor<1xf32>, %c: tensor<1xf32>) -> tensor<1xf32> {
  %0 = linalg.conv_1d ins(%a, %b : tensor<1xf32>, tensor<1xf32>) outs(%c : tensor<1xf32>) -> tensor<1xf32>
  return %0 : tensor<1xf32>
}

// -----
// input: dense<-0.0> : tensor<1x1x1xf32>
// input: dense<1.0> : tensor<1xf32>
// input: dense<-0.0> : tensor<1x1x1xf32>
// latitude: strict
// observed: dense<-0.0> : tensor<1x1x1xf32>
// verdict: agree
func.func @main(%a: tensor<1x1x1xf32>, %b: tensor<1xf32>, %c: tensor<1x1x1xf32>) -> tensor<1x1x1xf32> {
  %0 = linalg.pooling_nwc_sum ins(%a, %b : tensor<1x1x1xf32>, tensor<1xf32>) outs(%c : tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
  return %0 : tensor<1x1x1xf32>
}

// -----
// input: dense<-0.0> : tensor<1x1x1xf32>
// input: dense<1.0> : tensor<1xf32>
// input: dense<-0.0> : tensor<1x1x1xf32>
// latitude: strict
// observed: dense<-0.0> : tensor<1x1x1xf32>
// verdict: agree
func.func @main(%a: tensor<1x1x1xf32>, %b: tensor<1xf32>, %c: tensor<1x1x1xf32>) -> tensor<1x1x1xf32> {
  %0 = linalg.pooling_nwc_max ins(%a, %b : tensor<1x1x1xf32>, tensor<1xf32>) outs(%c : tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
  return %0 : tensor<1x1x1xf32>
}

// -----
// input: dense<-0.0> : tensor<2xf32>
// input: dense<-0.0> : tensor<f32>
// input: dense<1.0> : tensor<f32>
// latitude: strict
// observed: dense<0xFF800000> : tensor<f32>
// verdict: inconclusive
func.func @main(%a: tensor<2xf32>, %c: tensor<f32>, %one: tensor<f32>) -> tensor<f32> {
  %0 = linalg.reduce { arith.addf } ins(%a : tensor<2xf32>) outs(%c : tensor<f32>) dimensions = [0]
  %1 = arith.divf %one, %0 : tensor<f32>
  return %1 : tensor<f32>
}

// -----
// An op that sums nothing keeps the sign.
// input: dense<-0.0> : tensor<1xf32>
// latitude: strict
// observed: dense<0.0> : tensor<1xf32>
// verdict: miscompile
func.func @main(%a: tensor<1xf32>) -> tensor<1xf32> {
  %0 = linalg.add ins(%a, %a : tensor<1xf32>, tensor<1xf32>) outs(%a : tensor<1xf32>) -> tensor<1xf32>
  return %0 : tensor<1xf32>
}
