// A created mask's bounds are clamped.
// input: 1 : index
// input: 9 : index
// input: -1 : index
// expect: dense<[[true, true], [false, false]]> : vector<2x2xi1>
// expect: dense<false> : vector<2x2xi1>
// expect: dense<[[true, false], [true, false]]> : vector<2x2xi1>
// expect: dense<true> : vector<i1>
func.func @main(%one: index, %many: index, %negative: index) -> (vector<2x2xi1>, vector<2x2xi1>, vector<2x2xi1>, vector<i1>) {
  %0 = vector.create_mask %one, %many : vector<2x2xi1>
  %1 = vector.create_mask %many, %negative : vector<2x2xi1>
  %2 = vector.constant_mask [2, 1] : vector<2x2xi1>
  %3 = vector.create_mask %one : vector<i1>
  return %0, %1, %2, %3 : vector<2x2xi1>, vector<2x2xi1>, vector<2x2xi1>, vector<i1>
}

// -----
// input: dense<[true, false, true]> : vector<3xi1>
// input: dense<[1, 2, 4]> : tensor<3xi32>
// input: dense<[10, 20, 40]> : vector<3xi32>
// expect: dense<[1, 9, 4]> : vector<3xi32>
// expect: dense<[1, 20, 4]> : vector<3xi32>
// expect: dense<[10, 2, 40]> : tensor<3xi32>
// expect: 50 : i32
// expect: dense<[100, 20, 400]> : vector<3xi32>
// expect: dense<[10, 9, 40]> : vector<3xi32>
// has: vector.mask %arg0 { vector.reduction <add>, %arg2 : vector<3xi32> into i32 } : vector<3xi1> -> i32
!v = vector<3xi32>
func.func @main(%m: vector<3xi1>, %t: tensor<3xi32>, %v: !v) -> (!v, !v, tensor<3xi32>, i32, !v, !v) {
  %z = arith.constant 0 : index
  %nine = arith.constant 9 : i32
  %0 = vector.mask %m { vector.transfer_read %t[%z], %nine : tensor<3xi32>, !v } : vector<3xi1> -> !v
  %1 = vector.mask %m, %v { vector.transfer_read %t[%z], %nine : tensor<3xi32>, !v } : vector<3xi1> -> !v
  %2 = vector.mask %m { vector.transfer_write %v, %t[%z] : !v, tensor<3xi32> } : vector<3xi1> -> tensor<3xi32>
  %3 = vector.mask %m { vector.reduction <add>, %v : !v into i32 } : vector<3xi1> -> i32
  %4 = vector.mask %m { vector.outerproduct %v, %nine, %v : !v, i32 } : vector<3xi1> -> !v
  %5 = vector.mask %m, %0 { vector.yield %v : !v } : vector<3xi1> -> !v
  return %0, %1, %2, %3, %4, %5 : !v, !v, tensor<3xi32>, i32, !v, !v
}

// -----
// error: needs vector<3xi1>, but has vector<2xi1>
func.func @main(%m: vector<2xi1>, %v: vector<3xi32>) -> i32 {
  %0 = vector.mask %m { vector.reduction <add>, %v : vector<3xi32> into i32 } : vector<2xi1> -> i32
  return %0 : i32
}
