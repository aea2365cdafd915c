add_layer(HEADERS gui PUBLIC Qt6::Gui PRIVATE Qt6::Svg)
