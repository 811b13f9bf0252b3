// target: tf-grappler
// versions: reproduces on tensorflow 2.21.0
// verdict: crash
// input: dense<0> : tensor<1xui8>
// why: 0 - x becomes a Neg, which does not take unsigned integers.
module {
  func.func @main(%arg0: tensor<1xui8>) -> tensor<1xui8> {
    %0 = "tf.PlaceholderWithDefault"(%arg0) {shape = #tf_type.shape<1>} : (tensor<1xui8>) -> tensor<1xui8>
    %1 = "tf.Const"() <{value = dense<0> : tensor<ui8>}> : () -> tensor<ui8>
    %2 = "tf.Sub"(%1, %0) : (tensor<ui8>, tensor<1xui8>) -> tensor<1xui8>
    return %2 : tensor<1xui8>
  }
}
