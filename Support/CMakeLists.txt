wavelift_layer(Support USES wavelift_fmt)
