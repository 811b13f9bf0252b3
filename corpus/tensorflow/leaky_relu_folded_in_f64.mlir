// target: tf-passes:canonicalize
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: miscompile
// expect: dense<-0.20000000298023224> : tensor<f64>
// observed: dense<1.64786276116005e-314> : tensor<f64>
// why: The fold multiplies an f64 by the f32 alpha as if they had one format.
// like: https://github.com/tensorflow/tensorflow/issues/57818
module {
  func.func @main() -> tensor<f64> {
    %0 = "tf.Const"() <{value = dense<-1.0> : tensor<f64>}> : () -> tensor<f64>
    %1 = "tf.LeakyRelu"(%0) : (tensor<f64>) -> tensor<f64>
    return %1 : tensor<f64>
  }
}
