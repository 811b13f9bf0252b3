// target: tflite
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: miscompile
// input: dense<1.073742e+09> : tensor<f32>
// expect: dense<1.073742e+09> : tensor<f32>
// observed: dense<0x7F800000> : tensor<f32>
// why: Softplus is expanded to log(exp(x) + 1), which overflows.
// report: https://github.com/tensorflow/tensorflow/issues/60892
module {
  func.func @main(%arg0: tensor<f32>) -> tensor<f32> {
    %0 = "tf.Softplus"(%arg0) : (tensor<f32>) -> tensor<f32>
    return %0 : tensor<f32>
  }
}
