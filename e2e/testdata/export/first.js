window.order = "first";
