// target: tflite
// versions: reproduces on tensorflow 2.19.1, tensorflow 2.21.0
// verdict: miscompile
// input: dense<0> : tensor<i32>
// input: dense<0> : tensor<i32>
// input: dense<-1> : tensor<i32>
// input: dense<-1> : tensor<i32>
// expect: dense<0> : tensor<i32>
// observed: dense<-1> : tensor<i32>
// why: The kernel copies a loop's values in place, and overwrites one that the next needs.
// report: none found
module {
  func.func @main(%arg0: tensor<i32>, %arg1: tensor<i32>, %arg2: tensor<i32>, %arg3: tensor<i32>) -> tensor<i32> {
    %0:2 = "tf.WhileRegion"(%arg1, %arg0) ({
    ^bb0(%arg4: tensor<i32>, %arg5: tensor<i32>):
      %1 = "tf.Greater"(%arg4, %arg2) : (tensor<i32>, tensor<i32>) -> tensor<i1>
      "tf.Yield"(%1) : (tensor<i1>) -> ()
    }, {
    ^bb0(%arg6: tensor<i32>, %arg7: tensor<i32>):
      "tf.Yield"(%arg3, %arg6) : (tensor<i32>, tensor<i32>) -> ()
    }) : (tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>)
    return %0#1 : tensor<i32>
  }
}
