// target: tflite
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: miscompile
// flaky: yes
// input: dense<false> : tensor<i1>
// input: dense<0> : tensor<6xi32>
// input: dense<0> : tensor<5xi32>
// input: dense<0> : tensor<1xi32>
// expect: dense<0> : tensor<5xi32>
// observed: dense<[113161872, 32556, -1263939872, 22090, -1264424928]> : tensor<5xi32>
// why: A branch that yields one value twice leaves one of its results unwritten.
// report: none found
module {
  func.func @main(%arg0: tensor<i1>, %arg1: tensor<6xi32>, %arg2: tensor<5xi32>, %arg3: tensor<1xi32>) -> tensor<5xi32> {
    %0:2 = "tf.IfRegion"(%arg0) ({
      "tf.Yield"(%arg2, %arg2) : (tensor<5xi32>, tensor<5xi32>) -> ()
    }, {
      %1 = "tf.Const"() <{value = dense<5> : tensor<1xi32>}> : () -> tensor<1xi32>
      %2 = "tf.Slice"(%arg1, %arg3, %1) : (tensor<6xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<5xi32>
      "tf.Yield"(%2, %2) : (tensor<5xi32>, tensor<5xi32>) -> ()
    }) : (tensor<i1>) -> (tensor<5xi32>, tensor<5xi32>)
    return %0#0 : tensor<5xi32>
  }
}
