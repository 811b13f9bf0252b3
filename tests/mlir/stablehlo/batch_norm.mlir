// input: dense<[[1.0, 2.0], [3.0, 10.0]]> : tensor<2x2xf32>
// input: dense<[2.0, 3.0]> : tensor<2xf32>
// input: dense<[10.0, 20.0]> : tensor<2xf32>
// input: dense<[2.0, 6.0]> : tensor<2xf32>
// input: dense<[3.0, 15.0]> : tensor<2xf32>
// expect: dense<[[9.0, 17.0], [11.0, 23.0]]> : tensor<2x2xf32>
// sharpness: 1
func.func @main(%a: tensor<2x2xf32>, %b: tensor<2xf32>, %c: tensor<2xf32>, %d: tensor<2xf32>, %e: tensor<2xf32>) -> tensor<2x2xf32> {
  %r = "stablehlo.batch_norm_inference"(%a, %b, %c, %d, %e) <{epsilon = 1.0 : f32, feature_index = 1 : i64}> : (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// -----
// input: dense<[[1.0, 2.0], [3.0, 10.0]]> : tensor<2x2xf32>
// input: dense<[2.0, 3.0]> : tensor<2xf32>
// input: dense<[10.0, 20.0]> : tensor<2xf32>
// expect: dense<[[8.0, 17.0], [12.0, 23.0]]> : tensor<2x2xf32>
// expect: dense<[2.0, 6.0]> : tensor<2xf32>
// expect: dense<[1.0, 16.0]> : tensor<2xf32>
// sharpness: 1
func.func @main(%a: tensor<2x2xf32>, %b: tensor<2xf32>, %c: tensor<2xf32>) -> (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %r:3 = "stablehlo.batch_norm_training"(%a, %b, %c) <{epsilon = 0.0 : f32, feature_index = 1 : i64}> : (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>)
  return %r#0, %r#1, %r#2 : tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>
}
// -----
// input: dense<[[1.0, 2.0], [3.0, 10.0]]> : tensor<2x2xf32>
// input: dense<[2.0, 4.0]> : tensor<2xf32>
// input: dense<[1.0, 2.0]> : tensor<2xf32>
// input: dense<[4.0, 16.0]> : tensor<2xf32>
// input: dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
// expect: dense<[[-1.0, -1.0], [-0.5, -7.0]]> : tensor<2x2xf32>
// expect: dense<[3.0, 8.0]> : tensor<2xf32>
// expect: dense<[4.0, 6.0]> : tensor<2xf32>
// sharpness: 1
func.func @main(%a: tensor<2x2xf32>, %b: tensor<2xf32>, %c: tensor<2xf32>, %d: tensor<2xf32>, %e: tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %r:3 = "stablehlo.batch_norm_grad"(%a, %b, %c, %d, %e) <{epsilon = 0.0 : f32, feature_index = 1 : i64}> : (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>)
  return %r#0, %r#1, %r#2 : tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>
}
// -----
// The variance may be found as the mean of the squares less the square of the mean.
// input: dense<[[4097.0], [4098.0]]> : tensor<2x1xf32>
// input: dense<1.0> : tensor<1xf32>
// input: dense<0.0> : tensor<1xf32>
// observed: dense<[[-0.5], [0.5]]> : tensor<2x1xf32>
// observed: dense<4097.5> : tensor<1xf32>
// observed: dense<0.0> : tensor<1xf32>
// verdict: agree
func.func @main(%a: tensor<2x1xf32>, %b: tensor<1xf32>, %c: tensor<1xf32>) -> (tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>) {
  %r:3 = "stablehlo.batch_norm_training"(%a, %b, %c) <{epsilon = 1.0 : f32, feature_index = 1 : i64}> : (tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>)
  return %r#0, %r#1, %r#2 : tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>
}
// -----
// error: feature_index must be a dimension
func.func @main(%a: tensor<2x2xf32>, %b: tensor<2xf32>, %c: tensor<2xf32>) -> (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %r:3 = "stablehlo.batch_norm_training"(%a, %b, %c) <{epsilon = 0.0 : f32, feature_index = 2 : i64}> : (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>)
  return %r#0, %r#1, %r#2 : tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>
}
// -----
// error: one element for each feature
func.func @main(%a: tensor<2x2xf32>, %b: tensor<3xf32>, %c: tensor<3xf32>) -> (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %r:3 = "stablehlo.batch_norm_training"(%a, %b, %c) <{epsilon = 0.0 : f32, feature_index = 1 : i64}> : (tensor<2x2xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>)
  return %r#0, %r#1, %r#2 : tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>
}
