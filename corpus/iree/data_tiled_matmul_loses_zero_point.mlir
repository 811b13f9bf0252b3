// target: iree
// options: opt-level=O1,opt-data-tiling=true,dispatch-creation-enable-aggressive-fusion=true
// versions: reproduces on IREE 3.13.0
// verdict: miscompile
// flaky: yes
// input: dense<1> : tensor<6x5x3xi8>
// input: dense<0> : tensor<6x3x2xi8>
// expect: dense<0> : tensor<6x5x2xi32>
// observed: dense<[[[0, 0], [0, 0], [0, 0], [0, 0], [0, 0]], [[0, 0], [0, 0], [0, 0], [0, 0], [0, 0]], [[0, 0], [0, 0], [0, 0], [0, 0], [0, 0]], [[0, 0], [0, 0], [0, 0], [0, 0], [0, 0]], [[3, 3], [3, 3], [3, 3], [3, 3], [3, 3]], [[3, 3], [3, 3], [3, 3], [3, 3], [3, 3]]]> : tensor<6x5x2xi32>
// why: With data tiling and dynamic sizes, the last batches of a product lose a term of its zero points.
module {
  func.func @main(%arg0: tensor<?x?x?xi8>, %arg1: tensor<6x3x2xi8>) -> tensor<6x?x2xi32> {
    %0 = "tosa.const"() {values = dense<1> : tensor<1xi8>} : () -> tensor<1xi8>
    %1 = "tosa.matmul"(%arg0, %arg1, %0, %0) : (tensor<?x?x?xi8>, tensor<6x3x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<6x?x2xi32>
    return %1 : tensor<6x?x2xi32>
  }
}
