// A branch in Switch and Merge, with one arm on a device.
// input: dense<true> : tensor<i1>
// input: dense<[3, -4]> : tensor<2xi32>
// expect: dense<[-3, 4]> : tensor<2xi32>
func.func @main(%c: tensor<i1>, %x: tensor<2xi32>) -> tensor<2xi32> {
  %r = tf_executor.graph {
    %no, %yes, %switched = tf_executor.Switch %x, %c : tensor<2xi32>
    %square, %squared = tf_executor.island wraps "tf.Square"(%no) : (tensor<2xi32>) -> tensor<2xi32>
    %negative, %negated = tf_executor.island {
      %placed = "tf_device.launch"() <{device = "/job:worker/task:1/device:CPU:0"}> ({
        %n = "tf.Neg"(%yes) : (tensor<2xi32>) -> tensor<2xi32>
        tf_device.return %n : tensor<2xi32>
      }) : () -> tensor<2xi32>
      tf_executor.yield %placed : tensor<2xi32>
    }
    %either, %index, %merged = tf_executor.Merge %square, %negative : tensor<2xi32>
    tf_executor.fetch %either : tensor<2xi32>
  }
  return %r : tensor<2xi32>
}
