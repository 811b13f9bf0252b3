// target: litert
// versions: reproduces on ai-edge-litert 2.4.1, litert-converter 0.5.0
// verdict: crash
// input: dense<[[[0, 0], [0, 0], [0, 0], [0, 0], [0, 0]], [[0, 0], [0, 0], [0, 0], [0, 0], [0, 0]], [[0, 0], [0, 0], [0, 0], [-1, -2147483648], [8192, -2147483648]]]> : tensor<3x5x2xi32>
// input: dense<[[[32, 6], [-3, -2147483648], [2147483647, -5], [1, 1], [-67108865, 1]], [[6, -1], [-2147483648, -536870912], [1, -2147483647], [-1073741824, 1], [3, 8388607]], [[-1048576, 16777216], [32, 2147483647], [-2147483648, -2147483648], [-3, 65536], [6, -1]]]> : tensor<3x5x2xi32>
// why: The remainder of the least integer by -1 traps.
module {
  func.func @main(%arg0: tensor<3x5x2xi32>, %arg1: tensor<3x5x2xi32>) -> tensor<3x5x2xi32> {
    %0 = stablehlo.remainder %arg0, %arg1 : tensor<3x5x2xi32>
    return %0 : tensor<3x5x2xi32>
  }
}
