// target: iree:default
// versions: reproduces on IREE 3.13.0
// verdict: miscompile
// input: dense<[[16, 33, 11, 23, 24, 35], [25, 28, 5, 17, 32, 21], [31, 3, 27, 19, 0, 6], [4, 2, 9, 13, 29, 10], [1, 26, 34, 15, 30, 22], [12, 8, 20, 18, 14, 7]]> : tensor<6x6xi16>
// input: dense<6> : tensor<1xi16>
// input: dense<[0, 1, 2, 0, -4, 4]> : tensor<6xi16>
// input: 0 : i16
// expect: dense<[0, 1, 2, 0, -4, 4]> : tensor<6xi16>
// expect: dense<[0, 1, 2, 0, 0, 4]> : tensor<6xi16>
// observed: dense<[0, 1, 2, 0, 0, 4]> : tensor<6xi16>
// observed: dense<[0, 1, 2, 0, 0, 4]> : tensor<6xi16>
// why: A reduction is done in place on an argument that is also returned.
module {
  func.func @main(%arg0: tensor<6x6xi16>, %arg1: tensor<1xi16>, %arg2: tensor<6xi16>, %arg3: i16) -> (tensor<6xi16>, tensor<6xi16>) {
    %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (0)>, affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>], iterator_types = ["reduction", "parallel"]} ins(%arg0, %arg1, %arg0 : tensor<6x6xi16>, tensor<1xi16>, tensor<6x6xi16>) outs(%arg2 : tensor<6xi16>) {
    ^bb0(%arg4: i16, %arg5: i16, %arg6: i16, %arg7: i16):
      %1 = arith.maxsi %arg7, %arg3 : i16
      linalg.yield %1 : i16
    } -> tensor<6xi16>
    return %arg2, %0 : tensor<6xi16>, tensor<6xi16>
  }
}
