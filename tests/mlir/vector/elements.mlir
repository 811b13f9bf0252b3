// input: dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
// input: 2 : index
// expect: dense<[4, 5, 6]> : vector<3xi32>
// expect: 3 : i32
// expect: dense<[[1, 2, 3], [3, 5, 6]]> : vector<2x3xi32>
// expect: dense<[[4, 5, 6], [4, 5, 6]]> : vector<2x3xi32>
// has: vector.extract %arg0[0, %arg1] : i32 from vector<2x3xi32>
// has: vector.insert %1, %arg0 [1, 0] : i32 into vector<2x3xi32>
func.func @main(%v: vector<2x3xi32>, %i: index) -> (vector<3xi32>, i32, vector<2x3xi32>, vector<2x3xi32>) {
  %row = vector.extract %v[1] : vector<3xi32> from vector<2x3xi32>
  %one = vector.extract %v[0, %i] : i32 from vector<2x3xi32>
  %a = vector.insert %one, %v [1, 0] : i32 into vector<2x3xi32>
  %b = vector.insert %row, %v [0] : vector<3xi32> into vector<2x3xi32>
  return %row, %one, %a, %b : vector<3xi32>, i32, vector<2x3xi32>, vector<2x3xi32>
}

// -----
// The spellings of MLIR 16 stay as they are.
// input: dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
// input: 2 : i32
// expect: dense<[4, 5, 2]> : vector<3xi32>
// expect: dense<6> : vector<2xi32>
// has: vector.extract %arg0[1] : vector<2x3xi32>
// has: vector.extractelement %0[%arg1 : i32] : vector<3xi32>
func.func @main(%v: vector<2x3xi32>, %i: i32) -> (vector<3xi32>, vector<2xi32>) {
  %row = vector.extract %v[1] : vector<2x3xi32>
  %last = vector.extractelement %row[%i : i32] : vector<3xi32>
  %changed = vector.insertelement %i, %row[%i : i32] : vector<3xi32>
  %splat = vector.splat %last : vector<2xi32>
  return %changed, %splat : vector<3xi32>, vector<2xi32>
}

// -----
// input: dense<[7, 8]> : vector<2xindex>
// expect: dense<[[8, 7], [7, 7]]> : vector<2x2xindex>
// expect: dense<[0, 1, 2]> : vector<3xindex>
func.func @main(%v: vector<2xindex>) -> (vector<2x2xindex>, vector<3xindex>) {
  %e:2 = vector.to_elements %v : vector<2xindex>
  %m = vector.from_elements %e#1, %e#0, %e#0, %e#0 : vector<2x2xindex>
  %s = vector.step : vector<3xindex>
  vector.print %s : vector<3xindex> punctuation <comma>
  vector.print str "done"
  return %m, %s : vector<2x2xindex>, vector<3xindex>
}

// -----
// Fused: the product's low bits survive.
// input: dense<[4097.0]> : vector<1xf32>
// input: dense<[-16785408.0]> : vector<1xf32>
// expect: dense<[1.0]> : vector<1xf32>
func.func @main(%a: vector<1xf32>, %c: vector<1xf32>) -> vector<1xf32> {
  %r = vector.fma %a, %a, %c : vector<1xf32>
  return %r : vector<1xf32>
}

// -----
// A position outside the vector gives poison.
// input: dense<[1, 2]> : vector<2xi32>
// input: 2 : index
// error: divides by poison
func.func @main(%v: vector<2xi32>, %i: index) -> i32 {
  %p = vector.extract %v[%i] : i32 from vector<2xi32>
  %r = arith.divui %p, %p : i32
  return %r : i32
}

// -----
// input: dense<[1, 2]> : vector<2xi32>
// input: 2 : i32
// error: divides by poison
func.func @main(%v: vector<2xi32>, %x: i32) -> vector<2xi32> {
  %p = vector.insert %x, %v [-1] : i32 into vector<2xi32>
  %r = arith.divui %v, %p : vector<2xi32>
  return %r : vector<2xi32>
}

// -----
// error: has the position [2], which is outside vector<2xi32>
func.func @main(%v: vector<2xi32>) -> i32 {
  %r = vector.extract %v[2] : i32 from vector<2xi32>
  return %r : i32
}

// -----
// vscale is 2.
// expect: 2 : index
// expect: dense<[2, 3]> : vector<2xindex>
// expect: 11 : index
// has: vector.step : vector<[2]xindex>
func.func @main() -> (index, vector<2xindex>, index) {
  %scale = vector.vscale
  %s = vector.step : vector<[2]xindex>
  %high = vector.scalable.extract %s[2] : vector<2xindex> from vector<[2]xindex>
  %both = vector.scalable.insert %high, %s[0] : vector<2xindex> into vector<[2]xindex>
  %all = vector.constant_mask [2] : vector<[2]xi1>
  %one = arith.constant 1 : index
  %sum = vector.mask %all { vector.reduction <add>, %both, %one : vector<[2]xindex> into index } : vector<[2]xi1> -> index
  return %scale, %high, %sum : index, vector<2xindex>, index
}
