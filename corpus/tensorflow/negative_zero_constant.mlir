// target: tf-passes:canonicalize
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: miscompile
// expect: dense<-2147483648> : tensor<i32>
// observed: dense<0> : tensor<i32>
// why: A constant -0.0 reaches the folder's kernel as 0.0.
// report: none found
module {
  func.func @main() -> tensor<i32> {
    %0 = "tf.Const"() <{value = dense<-0.0> : tensor<f32>}> : () -> tensor<f32>
    %1 = "tf.Bitcast"(%0) : (tensor<f32>) -> tensor<i32>
    return %1 : tensor<i32>
  }
}
