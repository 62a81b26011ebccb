wavelift_layer(Support USES fmt::fmt)
