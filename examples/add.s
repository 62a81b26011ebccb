; For `wavelift exec`: adds two floats in each lane, and counts the lanes whose sum is above 2.
v_add_f32 v2, v0, v1
v_cmp_gt_f32 s0, v2, 2.0
s_bcnt1_i32_b32 s1, s0
