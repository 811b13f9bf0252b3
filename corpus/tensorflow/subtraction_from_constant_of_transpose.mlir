// target: tflite
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: miscompile
// input: dense<0> : tensor<2x1xi32>
// expect: dense<1> : tensor<1x2xi32>
// observed: dense<-1> : tensor<1x2xi32>
// why: A transpose is moved past a subtraction, and the operands are swapped.
// report: none found
module {
  func.func @main(%arg0: tensor<2x1xi32>) -> tensor<1x2xi32> {
    %0 = "tf.Const"() <{value = dense<1> : tensor<1x1xi32>}> : () -> tensor<1x1xi32>
    %1 = "tf.Const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
    %2 = "tf.Transpose"(%arg0, %1) : (tensor<2x1xi32>, tensor<2xi32>) -> tensor<1x2xi32>
    %3 = "tf.Sub"(%0, %2) : (tensor<1x1xi32>, tensor<1x2xi32>) -> tensor<1x2xi32>
    return %3 : tensor<1x2xi32>
  }
}
